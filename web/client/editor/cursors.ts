import { type EditorState, Plugin, PluginKey, type Transaction } from "@tiptap/pm/state";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import type { Person } from "../sync/protocol";
import { element } from "./element";

interface RemoteCursor {
  person: Person;
  anchor: number;
  head: number;
}

const key = new PluginKey<RemoteCursor[]>("cursors");
const colorCount = 6;

/** Which of the stylesheet's colours is this member's, in every browser. */
export function colorOf(member: string): string {
  return String([...member].reduce((hash, char) => (hash * 31 + char.charCodeAt(0)) % 9973, 0) % colorCount);
}

export function moveCursor(state: EditorState, cursor: RemoteCursor): Transaction {
  const others = key.getState(state)?.filter(({ person }) => person.client !== cursor.person.client) ?? [];
  return state.tr.setMeta(key, [...others, cursor]);
}

export function keepCursors(state: EditorState, people: Person[]): Transaction {
  const isHere = ({ person }: RemoteCursor) => people.some(({ client }) => client === person.client);
  return state.tr.setMeta(key, key.getState(state)?.filter(isHere));
}

function draw({ doc }: EditorState, { person, anchor, head }: RemoteCursor): Decoration[] {
  const [from, to] = [Math.min(anchor, head), Math.max(anchor, head)];
  if (from < 0 || to > doc.content.size) return [];
  const color = { "data-color": colorOf(person.member) };
  const range = Decoration.inline(from, to, { class: "remote-selection", ...color });
  if (!doc.resolve(head).parent.inlineContent) return [range];
  // The name is an attribute, so that it is no part of the page's text for copying or finding.
  const caret = () =>
    element("span", { class: "remote-cursor", "data-name": person.name, "aria-hidden": "true", ...color });
  return [range, Decoration.widget(head, caret, { key: `cursor ${person.client}`, side: 1, ignoreSelection: true })];
}

/** Shows where the others are. */
export function cursors(): Plugin {
  return new Plugin<RemoteCursor[]>({
    key,
    state: {
      init: () => [],
      apply(tr, known) {
        const moved = ({ person, anchor, head }: RemoteCursor) => ({
          person,
          anchor: tr.mapping.map(anchor),
          head: tr.mapping.map(head),
        });
        return tr.getMeta(key) ?? (tr.docChanged ? known.map(moved) : known);
      },
    },
    props: {
      decorations: (state) =>
        DecorationSet.create(state.doc, key.getState(state)?.flatMap((cursor) => draw(state, cursor)) ?? []),
    },
  });
}
