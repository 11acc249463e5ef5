import type { Editor } from "@tiptap/core";
import { addColumn, addRow, alignColumns, gridOf, removeColumns, removeTable, toggleHeader } from "../editor/grid";
import { hasHeader } from "../editor/header";
import { BlockSelection, removeBlocks } from "../editor/selection";
import { t } from "../words";
import { act, type Change } from "./act";
import { type Entry, entry, under } from "./list";

const alignments: Record<string, string> = {
  left: t("Align left"),
  center: t("Align center"),
  right: t("Align right"),
};

/** What can be done to the table at the selection. Whole rows that are selected have no column of their own. */
export function tableEntries(editor: Editor): Entry[] {
  const { selection } = editor.state;
  const grid = gridOf(selection);
  if (!grid) return [];
  const change = (label: string, icon: string, aliases: string, how: Change, checked?: boolean) => ({
    ...entry(label, icon, aliases, () => act(editor, how)),
    checked,
  });
  const current = grid.table.child(grid.top).maybeChild(grid.left)?.attrs.align ?? "left";
  const align = (side: string, aliases: string) => {
    const how: Change = (tr) => alignColumns(tr, side === "left" ? null : side);
    return change(alignments[side] ?? side, `align-${side}`, aliases, how, current === side);
  };
  const columns = [
    change(t("Insert column left"), "arrow-left", "左侧插入列, zuo ce cha ru lie", (tr) => addColumn(tr, "left")),
    change(t("Insert column right"), "arrow-right", "右侧插入列, you ce cha ru lie", (tr) => addColumn(tr, "right")),
    change(t("Delete column"), "trash", "删除列, shan chu lie", removeColumns),
    align("left", "左对齐, zuo dui qi"),
    align("center", "居中, ju zhong"),
    align("right", "右对齐, you dui qi"),
  ];
  const rows = [
    change(t("Insert row above"), "arrow-up", "上方插入行, shang fang cha ru hang", (tr) => addRow(tr, "top")),
    change(t("Insert row below"), "arrow-down", "下方插入行, xia fang cha ru hang", (tr) => addRow(tr, "bottom")),
    change(t("Delete row"), "trash", "删除行, shan chu hang", removeBlocks),
  ];
  const table = [
    change(t("Header row"), "panel-top", "表头, biao tou", toggleHeader, hasHeader(grid.table)),
    change(t("Delete table"), "trash", "删除表格, shan chu biao ge", removeTable),
  ];
  const hasColumn = !(selection instanceof BlockSelection);
  return [...under(t("Row"), rows), ...under(t("Column"), hasColumn ? columns : []), ...under(t("Table"), table)];
}
