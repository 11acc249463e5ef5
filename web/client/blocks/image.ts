import type { Editor } from "@tiptap/core";
import { NodeSelection } from "@tiptap/pm/state";
import { iconButton } from "../menus/controls";
import { t } from "../words";
import { editLine } from "./field";
import { aroundContent, type Draw, drawn, main, tools } from "./view";

export function editAltText(editor: Editor, pos: number | undefined): void {
  const image = pos === undefined ? null : editor.state.doc.nodeAt(pos);
  if (pos === undefined || !image) return;
  editLine(
    editor,
    { from: pos, to: pos + 1 },
    {
      label: t("Alt text"),
      placeholder: t("Describe it for those who cannot see it"),
      value: image.attrs.alt,
      save(tr, { from }, alt) {
        if (alt === image.attrs.alt || tr.doc.nodeAt(from)?.attrs.src !== image.attrs.src) return;
        tr.setNodeAttribute(from, "alt", alt).setSelection(NodeSelection.create(tr.doc, from));
      },
    },
  );
}

export const imageView: Draw = (node, editor, getPos) => {
  const { dom } = drawn(node);
  const { src } = node.attrs;
  const open = () => void window.open(src, "_blank", "noopener,noreferrer");
  const canOpen = dom.firstElementChild?.tagName === "IMG" && !src.startsWith("data:");
  dom.append(
    tools(
      editor.options.editable &&
        main(iconButton("text-cursor-input", t("Edit alt text"), () => editAltText(editor, getPos()))),
      canOpen && iconButton("maximize-2", t("Open at full size"), open),
    ),
  );
  return { dom, ...aroundContent() };
};
