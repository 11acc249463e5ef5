import type { Node } from "@tiptap/pm/model";
import { NodeSelection, Plugin, TextSelection } from "@tiptap/pm/state";
import { Decoration, DecorationSet, type EditorView, type NodeView } from "@tiptap/pm/view";
import { metaHTML } from "../schema/meta";
import { element } from "./element";
import { drawTeX } from "./tex";

type GetPos = () => number | undefined;

/** The typeset formula, with its source above it while the cursor is inside. */
export function mathBlockView(node: Node, view: EditorView, getPos: GetPos): NodeView {
  const contentDOM = element("code");
  const preview = element("div", { class: "math-preview", role: "math", contenteditable: "false" });
  const dom = element("div", { class: "math-block" }, element("pre", { class: "math" }, contentDOM), preview);
  for (const [name, value] of Object.entries(metaHTML(node))) if (value !== null) dom.setAttribute(name, value);
  let shown = node;
  drawTeX(preview, node.textContent, true);
  preview.onclick = () => {
    const pos = getPos();
    if (!view.editable || pos === undefined) return;
    view.dispatch(view.state.tr.setSelection(TextSelection.create(view.state.doc, pos + shown.nodeSize - 1)));
    view.focus();
  };
  return {
    dom,
    contentDOM,
    update(next) {
      if (!next.sameMarkup(shown)) return false;
      if (next.textContent !== shown.textContent) drawTeX(preview, next.textContent, true);
      shown = next;
      return true;
    },
    stopEvent: ({ target }) => target instanceof Element && preview.contains(target),
    ignoreMutation: ({ target }) => preview.contains(target),
  };
}

/** The typeset formula. A click opens a field for its source. */
export function inlineMathView(node: Node, view: EditorView, getPos: GetPos): NodeView {
  const formula = element("span", { role: "math" });
  const dom = element("span", { class: "math" }, formula);
  drawTeX(formula, node.attrs.tex, false);
  dom.onclick = () => {
    if (!view.editable || dom.querySelector("input")) return;
    const field = element("input", { class: "math-field", "aria-label": "TeX", value: node.attrs.tex });
    field.oninput = () => drawTeX(formula, field.value, false);
    field.onkeydown = (event) => {
      if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
      event.preventDefault();
      if (event.key === "Escape") field.value = node.attrs.tex;
      view.focus();
    };
    field.onblur = () => {
      field.onblur = null;
      field.remove();
      const pos = getPos();
      if (pos === undefined) return;
      const tex = field.value.trim();
      const { tr } = view.state;
      if (tex === node.attrs.tex) drawTeX(formula, tex, false);
      else tr.replaceWith(pos, pos + 1, tex ? node.type.create({ tex }, null, node.marks) : []);
      view.dispatch(tr.setSelection(TextSelection.create(tr.doc, tr.mapping.map(pos + 1))));
    };
    dom.append(field);
    field.focus();
    field.select();
  };
  return { dom, stopEvent: ({ target }) => target instanceof HTMLInputElement, ignoreMutation: () => true };
}

/** Opens the source of the formula at the cursor. */
export function mathEditing(): Plugin {
  return new Plugin({
    props: {
      decorations({ doc, selection: { $head } }) {
        if ($head.parent.type.name !== "mathBlock") return null;
        return DecorationSet.create(doc, [Decoration.node($head.before(), $head.after(), { class: "editing" })]);
      },
      handleKeyDown(view, { key }) {
        const { selection } = view.state;
        if (key !== "Enter" || !(selection instanceof NodeSelection) || selection.node.type.name !== "inlineMath") {
          return false;
        }
        (view.nodeDOM(selection.from) as HTMLElement).click();
        return true;
      },
    },
  });
}
