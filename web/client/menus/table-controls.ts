import type { Editor } from "@tiptap/core";
import { element } from "../editor/element";
import { addColumn, addRow } from "../editor/grid";
import { inCell } from "../editor/tables";
import { t } from "../words";
import { act } from "./act";
import { keepDrawn } from "./band";
import { openBlockMenu } from "./block-menu";
import { iconButton } from "./controls";
import { lay, rectAt } from "./geometry";

/** Around the table that has the cursor: a button for the cell's menu, and bars that add a row and a column. */
export function attachTableControls(editor: Editor, signal: AbortSignal): void {
  const { view } = editor;
  const cellRect = () =>
    inCell(view.state.selection.$from) ? rectAt(view, view.state.selection.$from.before()) : null;
  const menu = iconButton("chevron-down", t("Table actions"), () => openBlockMenu(editor, cellRect), "Mod-/");
  const row = iconButton("plus", t("Add a row"), () => act(editor, (tr) => addRow(tr, "end", 0)));
  const column = iconButton("plus", t("Add a column"), () => act(editor, (tr) => addColumn(tr, "end")));
  const controls = element("div", { class: "table-controls" }, menu, row, column);
  for (const button of [menu, row, column]) button.tabIndex = -1;
  controls.onmousedown = (event) => {
    event.preventDefault();
    view.focus();
  };

  let frame = 0;
  function draw(): void {
    const cell = !signal.aborted && view.editable && editor.isFocused ? cellRect() : null;
    if (!cell) {
      controls.remove();
      return;
    }
    const { left, top, width, height } = rectAt(view, view.state.selection.$from.before(-2));
    lay(view, controls, { left, top, width, height });
    Object.assign(menu.style, { left: `${Math.min(cell.right - left, width)}px`, top: `${cell.top - top}px` });
  }

  function drawSoon(): void {
    cancelAnimationFrame(frame);
    if (controls.isConnected || inCell(view.state.selection.$from)) frame = requestAnimationFrame(draw);
  }

  keepDrawn(editor, drawSoon, signal);
  view.dom.addEventListener("scroll", drawSoon, { capture: true, signal });
}
