// The server colours code. Only blocks near the screen are asked about or decorated, so a long page costs no more.

import type { Editor } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { Plugin, PluginKey } from "@tiptap/pm/state";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import { route } from "../routes";
import { ask } from "./server";
import { type GetPos, watchScreen } from "./view";

interface Token {
  from: number;
  to: number;
  kind: string;
}

const key = new PluginKey<DecorationSet>("highlight");
const pause = 120;
// At three bytes a character this stays within what the server takes. The rest of a longer block stays plain.
const longest = 40_000;
const mostTokens = 4000;

const known = new WeakMap<Node, Token[]>();

async function learn(code: Node): Promise<void> {
  const body = code.textContent.slice(0, longest);
  const language = code.attrs.language.slice(0, 100);
  const tokens: Token[] = body ? JSON.parse(await ask(route("Highlight"), { language }, { body })) : [];
  known.set(code, tokens.slice(0, mostTokens));
}

class Painter {
  readonly onScreen = new Set<GetPos>();
  private timer = 0;
  private busy = false;

  constructor(private readonly editor: Editor) {}

  soon(delay = pause): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.refresh(), delay);
  }

  private blocks(): { pos: number; code: Node }[] {
    if (this.editor.isDestroyed) return [];
    return [...this.onScreen].flatMap((getPos) => {
      const pos = getPos();
      const code = pos === undefined ? null : this.editor.state.doc.nodeAt(pos);
      return code && pos !== undefined ? { pos, code } : [];
    });
  }

  private async refresh(): Promise<void> {
    if (this.busy) return this.soon();
    this.busy = true;
    // Without the server, code keeps the colours that it has.
    await Promise.allSettled(this.blocks().map(({ code }) => known.has(code) || learn(code)));
    this.busy = false;
    if (this.editor.isDestroyed) return;
    // Redrawing text would break off a composition, or a selection that is being dragged.
    const { composing, dom } = this.editor.view;
    if (composing || dom.matches(":active")) return this.soon();
    this.paint();
  }

  private paint(): void {
    const { state } = this.editor.view;
    const old = key.getState(state);
    const decorations = this.blocks().flatMap(({ pos, code }) => {
      const colour = ({ from, to, kind }: Token) =>
        Decoration.inline(pos + 1 + from, pos + 1 + to, { class: `token-${kind}` });
      return known.get(code)?.map(colour) ?? old?.find(pos + 1, pos + code.nodeSize - 1) ?? [];
    });
    if (decorations.length === 0 && old === DecorationSet.empty) return;
    this.editor.view.dispatch(state.tr.setMeta(key, DecorationSet.create(state.doc, decorations)));
  }
}

const painters = new WeakMap<Editor, Painter>();

/** Keeps the code that a node view draws in colour. */
export function highlighted(editor: Editor, dom: Element, getPos: GetPos) {
  const painter = painters.get(editor) ?? new Painter(editor);
  painters.set(editor, painter);
  const unwatch = watchScreen(dom, (visible) => {
    if (!visible) return void painter.onScreen.delete(getPos);
    painter.onScreen.add(getPos);
    painter.soon(30);
  });
  return {
    changed(): void {
      if (painter.onScreen.has(getPos)) painter.soon();
    },
    destroy(): void {
      unwatch();
      painter.onScreen.delete(getPos);
    },
  };
}

export function highlighting(): Plugin {
  return new Plugin<DecorationSet>({
    key,
    state: {
      init: () => DecorationSet.empty,
      apply: (tr, colours) => tr.getMeta(key) ?? colours.map(tr.mapping, tr.doc),
    },
    props: { decorations: (state) => key.getState(state) },
  });
}
