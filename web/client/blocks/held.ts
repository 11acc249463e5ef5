// A place in the page that is kept while something is awaited: an upload, the server, or a field being filled in.
import type { ResolvedPos } from "@tiptap/pm/model";
import { Plugin, PluginKey } from "@tiptap/pm/state";
import { Decoration, DecorationSet, type EditorView } from "@tiptap/pm/view";
import { inLead } from "../editor/outline";
import { inCell } from "../editor/tables";

export interface Range {
  from: number;
  to: number;
}

export interface Held {
  /** Where the range is now. It is empty if its content has changed, so that replacing it takes nobody's typing. */
  range(): Range;
  release(): void;
}

type Places = ReadonlyMap<object, Range & { sign?: HTMLElement }>;

const key = new PluginKey<Places>("held");

/** The nearest place to `$pos` where a block may go without splitting any. */
export function gapAt($pos: ResolvedPos): number {
  if (inCell($pos)) return $pos.after(-2);
  const role = $pos.parent.type.spec.tableRole;
  if (role) return $pos.after(role === "row" ? -1 : undefined);
  if (!$pos.parent.isTextblock) {
    const next = $pos.nodeAfter;
    const mustBeFirst = $pos.index() === 0 && ($pos.depth > 0 || next?.type.name === "frontMatter");
    return $pos.pos + (mustBeFirst ? (next?.nodeSize ?? 0) : 0);
  }
  return $pos.parentOffset > 0 || inLead($pos) || $pos.parent.type.spec.code ? $pos.after() : $pos.before();
}

/** Keeps a range through everyone's edits. `sign` is shown beside it meanwhile. */
export function hold(view: EditorView, { from, to }: Range, sign?: HTMLElement): Held {
  const id = {};
  const content = view.state.doc.slice(from, to);
  const places = () => key.getState(view.state) ?? new Map();
  view.dispatch(view.state.tr.setMeta(key, new Map(places()).set(id, { from, to, sign })));
  return {
    range() {
      const { from, to } = places().get(id);
      return { from, to: from < to && view.state.doc.slice(from, to).eq(content) ? to : from };
    },
    release() {
      if (!view.isDestroyed)
        view.dispatch(view.state.tr.setMeta(key, new Map([...places()].filter(([k]) => k !== id))));
    },
  };
}

/** Resolves once no input method is composing, which a change beside its text would break off. */
export async function composed(view: EditorView): Promise<void> {
  while (view.composing && !view.isDestroyed) await new Promise((resolve) => setTimeout(resolve, 50));
}

export function heldPlaces(): Plugin {
  return new Plugin<Places>({
    key,
    state: {
      init: () => new Map(),
      apply(tr, places) {
        if (!tr.docChanged || places.size === 0) return tr.getMeta(key) ?? places;
        // What is typed at an empty place goes after it, as it was typed later.
        const moved = [...places].map(([id, { from, to, sign }]) => {
          return [id, { from: tr.mapping.map(from, from < to ? 1 : -1), to: tr.mapping.map(to, -1), sign }] as const;
        });
        return new Map(moved);
      },
    },
    props: {
      decorations(state) {
        const signs = [...(key.getState(state)?.values() ?? [])].flatMap(({ from, sign }) =>
          sign ? Decoration.widget(gapAt(state.doc.resolve(from)), sign, { side: -1, stopEvent: () => true }) : [],
        );
        return signs.length > 0 ? DecorationSet.create(state.doc, signs) : null;
      },
    },
  });
}
