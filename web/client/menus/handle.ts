import type { Editor } from "@tiptap/core";
import { Selection, type Transaction } from "@tiptap/pm/state";
import { element } from "../editor/element";
import { addRow } from "../editor/grid";
import type { Placed } from "../editor/ids";
import { insertAndEnter } from "../editor/outline";
import { BlockSelection, blocksOf, metaHolder } from "../editor/selection";
import { t } from "../words";
import { act } from "./act";
import { openBlockMenu } from "./block-menu";
import { iconButton } from "./controls";
import { watchDrag } from "./drag";
import { atSelection } from "./floating";
import { blockAt, lay, rectAt, scrollerOf } from "./geometry";
import { insertEntries } from "./insert";
import { matching, openPicker } from "./list";

/** Selects a block. One that is among the selected blocks stands for them all, and `extend` adds those between. */
function select(tr: Transaction, { node, pos }: Placed, extend: boolean): Transaction {
  const range = tr.selection.empty && !extend ? null : blocksOf(tr.selection);
  let [from, to] = [pos, pos + node.nodeSize];
  const isAmong = range && range.endIndex - range.startIndex > 1 && range.start <= from && to <= range.end;
  if (range && (extend || isAmong)) [from, to] = [Math.min(from, range.start), Math.max(to, range.end)];
  return tr.setSelection(BlockSelection.between(tr.doc, from, to));
}

function addAfter(editor: Editor, { node, pos }: Placed): void {
  editor.view.focus();
  const enter = (tr: Transaction) => tr.setSelection(Selection.near(tr.doc.resolve(pos + 1)));
  if (node.type.name === "tableRow") {
    act(editor, (tr) => addRow(enter(tr), "bottom"));
    return;
  }
  const isEmptyLine = node.type.name === "paragraph" && node.content.size === 0;
  act(editor, (tr) => (isEmptyLine ? enter(tr) : insertAndEnter(tr, pos + node.nodeSize)));
  const entries = (query: string) => matching(insertEntries(editor), query);
  const anchor = () => (editor.state.selection.$from.parent.isTextblock ? atSelection(editor)() : null);
  openPicker(editor, { anchor, label: t("Blocks"), placeholder: t("Find a kind of block"), entries });
}

/** The + and the grip beside the block under the pointer. They are for the pointer: Ctrl+/ opens the same menu. */
export function attachHandle(editor: Editor, signal: AbortSignal): void {
  const { view } = editor;
  let block: Placed | undefined;
  let y = 0;
  let byFinger = false;
  const plus = iconButton("plus", t("Add a block below"), () => block && addAfter(editor, block));
  const grip = iconButton("grip-vertical", t("Drag, or click for the block menu"), () => {}, "Mod-/");
  const handle = element("div", { class: "block-handle" }, plus, grip);
  plus.tabIndex = grip.tabIndex = -1;
  handle.onmousedown = (event) => event.preventDefault();

  function hide(): void {
    block = undefined;
    handle.remove();
  }

  function show(): void {
    const { top, bottom } = view.dom.getBoundingClientRect();
    if (!view.editable || y < top - 8 || y > bottom + 8) {
      hide();
      return;
    }
    block = blockAt(view, y);
    const own = rectAt(view, block.pos);
    const { node, pos } = metaHolder(block);
    const isFoldedLead = node.content.size === 0 && block.node.childCount > 1;
    const text = node.isTextblock && !node.type.spec.code && !isFoldedLead ? view.coordsAtPos(pos + 1) : null;
    lay(view, handle, {
      left: own.left,
      top: text ? (text.top + text.bottom) / 2 : own.top + Math.min(own.height / 2, 19),
    });
  }

  function point(event: PointerEvent): void {
    if (event.buttons || (event.target instanceof Node && handle.contains(event.target))) return;
    [y, byFinger] = [event.clientY, event.pointerType === "touch"];
    show();
  }

  grip.onpointerdown = (event) => {
    if (!block || event.button !== 0) return;
    view.dispatch(select(view.state.tr, block, event.shiftKey));
    view.focus();
    if (!event.shiftKey) watchDrag(editor, event, signal, { onStart: () => handle.classList.add("busy"), onEnd });
  };

  function onEnd(dragged: boolean): void {
    handle.classList.remove("busy");
    if (dragged) hide();
    else openBlockMenu(editor);
  }

  const scroller = scrollerOf(view);
  // A finger does not hover, so the handle comes to where it was lifted, and stays though a mouse rests elsewhere.
  for (const name of ["pointermove", "pointerup"] as const) scroller.addEventListener(name, point, { signal });
  scroller.addEventListener("mouseleave", () => byFinger || hide(), { signal });
  view.dom.addEventListener("keydown", ({ key }) => key === "Shift" || hide());
  editor.on("update", () => block && show());
}
