import type { Node } from "@tiptap/pm/model";
import { PluginKey } from "@tiptap/pm/state";
import type { Mapping } from "@tiptap/pm/transform";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import { unfoldMarked } from "../blocks/callout";
import { element } from "../editor/element";
import { layer } from "../editor/layer";
import { announce, openPage } from "./screen";

/** One decoration, at positions of the server's version. views/overlay.go makes them. */
interface Mark {
  change: string;
  kind: "block" | "words" | "newWords" | "newBlock";
  from: number;
  to: number;
  class?: string;
  html?: string;
}

const key = new PluginKey<DecorationSet>("overlay");

// Staged changes are only ever decorations, so none can end up in the page.
const overlay = () => layer(key);

function drawn(mark: Mark, inTable: boolean): HTMLElement {
  const holder = element(mark.kind === "newWords" ? "ins" : "div", {});
  holder.innerHTML = mark.html ?? "";
  for (const block of holder.querySelectorAll("[data-id]")) block.removeAttribute("data-id");
  if (mark.kind === "newWords") return holder;
  const block = (inTable && holder.querySelector("tr")) || holder;
  block.className = `change ${mark.class}`;
  block.dataset.change = mark.change;
  return block;
}

function decoration(mark: Mark, mapping: Mapping, doc: Node): Decoration {
  const from = mapping.map(mark.from, mark.kind === "newWords" ? -1 : 1);
  const to = mapping.map(mark.to, -1);
  if (mark.kind === "block")
    return Decoration.node(from, to, { class: `change ${mark.class}`, "data-change": mark.change });
  if (mark.kind === "words") return Decoration.inline(from, to, { nodeName: "del" });
  const inTable = doc.resolve(from).parent.type.name === "table";
  // The side keeps several new blocks at one place in their order, and all of them behind the caret.
  const side = mark.kind === "newWords" ? 1 : 0;
  const spec = { key: `${mark.change} ${mark.class} ${mark.html}`, side, marks: [], ignoreSelection: true };
  return Decoration.widget(from, () => drawn(mark, inTable), spec);
}

let wanted: { version: number; marks: Mark[] } | null = null;
let behind = false;

function draw(): void {
  const page = openPage();
  if (!page?.editor || page.editor.isDestroyed) return;
  const { editor } = page;
  const registered = key.get(editor.state);
  if (!wanted && !registered) return;
  const mapping = wanted && page.mappingFrom(wanted.version);
  // Replacing the text around a composition would end it.
  behind = (wanted !== null && !mapping) || editor.view.composing;
  if (behind) return;
  if (!registered) editor.registerPlugin(overlay());
  const { doc, tr } = editor.state;
  const marks = mapping && wanted ? wanted.marks.map((mark) => decoration(mark, mapping, doc)) : [];
  editor.view.dispatch(tr.setMeta(key, DecorationSet.create(doc, marks)));
  unfoldMarked(editor);
  announce("stet:overlaid");
}

let due = false;

/** One swap may tell of several changes to the element. */
function drawSoon(): void {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

/** `<stet-overlay>`: lays the changes in its data-overlay over the live page. */
class Overlay extends HTMLElement {
  static observedAttributes = ["data-overlay"];

  connectedCallback(): void {
    this.attributeChangedCallback();
  }

  attributeChangedCallback(): void {
    if (!this.isConnected) return;
    wanted = JSON.parse(this.dataset.overlay ?? "null");
    drawSoon();
  }

  disconnectedCallback(): void {
    if (!document.querySelector("stet-overlay")) wanted = null;
    drawSoon();
  }
}

customElements.define("stet-overlay", Overlay);

for (const name of ["stet:commit", "compositionend"]) {
  document.addEventListener(name, () => behind && setTimeout(draw));
}
