import type { Editor } from "@tiptap/core";
import type { Loss } from "../sync/session";
import { element } from "./element";

/** A card that shows typing which the page does not hold, until its author puts it back or lets it go. */
export function lossCard({ text, reason }: Loss, editor: Editor, onSettled: () => void): HTMLElement {
  const putBack = element("button", { type: "button" }, "Put back at the cursor");
  const discard = element("button", { type: "button" }, "Discard");
  const card = element(
    "div",
    { class: "lost-text", role: "alert" },
    element("strong", {}, "This text of yours was not saved"),
    element("p", {}, reason),
    element("pre", { tabindex: "0" }, text),
    element("div", {}, ...(editor.isEditable ? [putBack] : []), discard),
  );
  const settle = () => {
    card.remove();
    onSettled();
  };
  discard.onclick = settle;
  putBack.onclick = () => {
    if (!editor.isEditable) return;
    editor.chain().setTextSelection(editor.state.selection.to).focus().run();
    editor.view.pasteText(text);
    settle();
  };
  return card;
}
