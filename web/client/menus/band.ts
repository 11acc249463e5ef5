import type { Editor } from "@tiptap/core";
import { element } from "../editor/element";
import { blocksOf } from "../editor/selection";
import { lay, rectOfBlocks } from "./geometry";

/** Draws something over the editor after each change of its state or size, until `signal` aborts. */
export function keepDrawn(editor: Editor, draw: () => void, signal: AbortSignal): void {
  const resizing = new ResizeObserver(draw);
  resizing.observe(editor.view.dom);
  editor.on("transaction", draw);
  signal.addEventListener("abort", () => {
    resizing.disconnect();
    editor.off("transaction", draw);
  });
}

/** Tints the selected blocks while `isWanted`. One box costs the same for 5,000 blocks as for one. */
export function attachBand(editor: Editor, isWanted: () => boolean, signal: AbortSignal): void {
  const { view } = editor;
  const band = element("div", { class: "block-band" });
  signal.addEventListener("abort", () => band.remove());
  const draw = () => {
    const range = isWanted() ? blocksOf(view.state.selection) : null;
    if (!range) return band.remove();
    const { left, top, width, height } = rectOfBlocks(view, range);
    lay(view, band, { left, top, width, height });
  };
  keepDrawn(editor, draw, signal);
}
