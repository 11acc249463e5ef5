import type { Editor } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { TextSelection } from "@tiptap/pm/state";
import type { NodeView } from "@tiptap/pm/view";
import { element } from "../editor/element";
import { aroundContent, drawn, type GetPos } from "./view";

/** A block that shows what its source makes, with the source above it while the cursor is inside. */
export function previewed(
  node: Node,
  editor: Editor,
  getPos: GetPos,
  className: string,
  draw: (preview: HTMLElement, source: string) => void,
): NodeView & { dom: HTMLElement; source: HTMLElement; preview: HTMLElement } {
  const { dom: source, contentDOM } = drawn(node);
  const preview = element("div", { class: "preview", contenteditable: "false" });
  const dom = element("div", { class: `previewed ${className}` }, source, preview);
  for (const attribute of [...source.attributes]) {
    if (attribute.name.startsWith("data-")) dom.setAttributeNode(source.removeAttributeNode(attribute));
  }
  source.spellcheck = false;
  let shown = node;
  draw(preview, node.textContent);
  preview.onclick = () => {
    const { view } = editor;
    const pos = getPos();
    if (!view.editable || pos === undefined) return;
    view.dispatch(view.state.tr.setSelection(TextSelection.create(view.state.doc, pos + shown.nodeSize - 1)));
    view.focus();
  };
  return {
    dom,
    contentDOM,
    source,
    preview,
    update(next) {
      if (!next.sameMarkup(shown)) return false;
      if (next.textContent !== shown.textContent) draw(preview, next.textContent);
      shown = next;
      return true;
    },
    ...aroundContent(contentDOM, ".preview, .block-tools"),
  };
}
