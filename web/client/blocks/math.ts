import type { Editor } from "@tiptap/core";
import { NodeSelection, TextSelection } from "@tiptap/pm/state";
import { element } from "../editor/element";
import { t } from "../words";
import { editLine } from "./field";
import type { Range } from "./held";
import { previewed } from "./preview";
import { drawTeX } from "./tex";
import type { Draw } from "./view";

export const mathBlockView: Draw = (node, editor, getPos) =>
  previewed(node, editor, getPos, "math-block", (preview, tex) => {
    preview.dataset.placeholder = tex.trim() ? "" : t("Empty formula"); // to CSS, a shadow root's host is always empty
    return drawTeX(preview, tex, true);
  });

/** Edits the formula in a range, or makes one of the text there. */
function editInlineMath(editor: Editor, range: Range): void {
  const { doc, schema } = editor.state;
  const first = doc.nodeAt(range.from);
  const formula = first?.type.name === "inlineMath" && range.to === range.from + 1 ? first : null;
  editLine(editor, range, {
    label: "TeX",
    placeholder: "E = mc^2",
    value: doc.textBetween(range.from, range.to, " ", (leaf) => leaf.attrs.tex ?? ""),
    preview: (target, tex) => drawTeX(target, tex, false),
    save(tr, { from, to }, tex) {
      const $from = tr.doc.resolve(from);
      if (!tex && !formula) return;
      if (tex !== formula?.attrs.tex) {
        const made = tex ? [schema.node("inlineMath", { tex }, undefined, formula?.marks ?? $from.marks())] : [];
        tr.replaceWith(from, to, made);
      }
      tr.setSelection(TextSelection.near(tr.doc.resolve(tr.mapping.map(to))));
    },
  });
}

export function insertInlineMath(editor: Editor): void {
  const { selection } = editor.state;
  const { $from, $to, from, to } = selection;
  if (!$from.parent.isTextblock || $from.parent.type.spec.code) return;
  const other = selection instanceof NodeSelection && selection.node.type.name !== "inlineMath";
  editInlineMath(editor, { from, to: $from.sameParent($to) && !other ? to : from });
}

export const inlineMathView: Draw = (node, editor, getPos) => {
  const formula = element("span");
  const dom = element("span", { class: "math" }, formula);
  drawTeX(formula, node.attrs.tex, false);
  dom.onclick = () => {
    const from = getPos();
    if (from !== undefined) editInlineMath(editor, { from, to: from + 1 });
  };
  return { dom, ignoreMutation: () => true };
};
