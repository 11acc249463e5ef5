import type { Editor } from "@tiptap/core";
import { DOMSerializer, type Node } from "@tiptap/pm/model";
import { TextSelection } from "@tiptap/pm/state";
import { element } from "../editor/element";
import { emptyParagraph, insertAndEnter } from "../editor/outline";
import { atElement, openPanel, type Panel } from "../menus/floating";
import { t } from "../words";
import { drawMathIn } from "./tex";
import { aroundContent, type Draw, drawn, main, tools } from "./view";

type Kind = "footnote" | "footnoteRef";

/** Labels match whatever their case, as in Markdown. */
function find(doc: Node, kind: Kind, label: string): { node: Node; pos: number } | undefined {
  let found: { node: Node; pos: number } | undefined;
  doc.descendants((node, pos) => {
    if (node.type.name === kind && node.attrs.label.toLowerCase() === label.toLowerCase()) found ??= { node, pos };
    return !found;
  });
  return found;
}

function addNote({ view }: Editor, label: string, tr = view.state.tr): void {
  insertAndEnter(tr, tr.doc.content.size, view.state.schema.node("footnote", { label }, emptyParagraph(tr)));
  view.dispatch(tr.scrollIntoView());
  view.focus();
}

/** Puts a reference at the cursor and its note at the end of the page, and goes there. */
export function insertFootnote(editor: Editor): void {
  const { tr, doc, schema, selection } = editor.state;
  const { parent, pos } = selection.$to;
  if (!editor.isEditable || !parent.isTextblock || parent.type.spec.code) return;
  const taken = new Set<string>();
  doc.descendants(({ type, attrs }) => void (type.name.startsWith("footnote") && taken.add(attrs.label)));
  let number = 1;
  while (taken.has(String(number))) number++;
  const label = String(number);
  addNote(editor, label, tr.insert(pos, schema.node("footnoteRef", { label })));
}

function jump({ view }: Editor, kind: Kind, label: string): boolean {
  const { doc, tr } = view.state;
  const found = find(doc, kind, label);
  if (!found) return false;
  const end = found.pos + (found.node.firstChild?.nodeSize ?? 1);
  view.dispatch(tr.setSelection(TextSelection.create(doc, end)));
  const target = view.nodeDOM(found.pos) as HTMLElement;
  if (view.editable) view.focus();
  else (target.querySelector("button") ?? target).focus({ preventScroll: true });
  target.scrollIntoView({ block: "center" });
  target.animate({ backgroundColor: ["#ffd43b66", "transparent"] }, 1500);
  return true;
}

function peek(editor: Editor, reference: HTMLElement, label: string): Panel {
  const note = find(editor.state.doc, "footnote", label)?.node;
  const card = element("div", { class: "prose note-card", role: "tooltip" });
  if (note && (note.childCount > 1 || note.child(0).childCount > 0)) {
    card.append(DOMSerializer.fromSchema(editor.schema).serializeFragment(note.content));
  } else {
    card.append(element("p", {}, t("This footnote has no text yet.")));
  }
  for (const block of card.querySelectorAll("[data-id]")) block.removeAttribute("data-id");
  drawMathIn(card);
  return openPanel(editor, card, { anchor: atElement(reference), placement: "top" });
}

export const referenceView: Draw = (node, editor) => {
  const { dom } = drawn(node);
  const { label } = node.attrs;
  Object.assign(dom, { role: "doc-noteref", ariaLabel: t("Footnote %s", label) });
  // An editor reaches it with the cursor.
  if (!editor.options.editable) dom.tabIndex = 0;
  let card: Panel | undefined;
  const hide = () => card?.close();
  dom.onmouseenter = dom.onfocus = () => {
    hide();
    card = peek(editor, dom, label);
  };
  dom.onmouseleave = dom.onblur = hide;
  dom.onclick = () => {
    hide();
    if (!jump(editor, "footnote", label) && editor.isEditable) addNote(editor, label);
  };
  dom.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or the same key would press the note's way back
    dom.click();
  };
  return { dom, destroy: hide, ...aroundContent(undefined, ".footnote-ref") };
};

export const footnoteView: Draw = (node, editor) => {
  const { dom } = drawn(node);
  const { label } = node.attrs;
  const contentDOM = element("div", { class: "wrapped" });
  const title = t("Back to reference %s", label);
  const back = element("button", { type: "button", "data-name": `${label}.`, "aria-label": title, title });
  back.onclick = () => void jump(editor, "footnoteRef", label);
  dom.append(tools(main(back)), contentDOM);
  return { dom, contentDOM, ...aroundContent(contentDOM) };
};
