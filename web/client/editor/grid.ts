// A table's rows and columns. Edits that cross can leave rows of different lengths, which prosemirror-tables'
// commands misread, so these count cells by their index in the row.
import type { Node, Schema } from "@tiptap/pm/model";
import { Selection, type Transaction } from "@tiptap/pm/state";
import { CellSelection } from "@tiptap/pm/tables";
import { hasHeader, keepingHeader, setHeader } from "./header";
import { freshMeta } from "./ids";
import { blocksOf, isTable, removeBlocks } from "./selection";

/** The table at the selection, and the selected cells in it: right and bottom are past the last. */
export interface Grid {
  table: Node;
  start: number;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

const widthOf = (table: Node) => table.children.reduce((most, row) => Math.max(most, row.childCount), 0);

export function isRagged(table: Node): boolean {
  return table.children.some((row) => row.childCount !== table.child(0).childCount);
}

export function gridOf(selection: Selection): Grid | null {
  const rows = blocksOf(selection);
  if (!rows || !isTable(rows.parent)) return null;
  const { parent: table, depth, startIndex: top, endIndex: bottom } = rows;
  const ends = selection instanceof CellSelection ? [selection.$anchorCell, selection.$headCell] : [rows.$from];
  const columns = rows.$from.depth > depth ? ends.map(($end) => $end.index(depth + 1)) : [0, widthOf(table) - 1];
  const [left, right] = [Math.min(...columns), Math.max(...columns) + 1];
  return { table, start: rows.$from.start(depth), left, right, top, bottom };
}

/** Visits the rows, last first, so that changing one does not move the next. `at` is the position before a cell. */
function eachRow({ table, start }: Grid, visit: (row: Node, at: (column: number) => number) => void): void {
  let pos = start + table.content.size;
  for (const row of table.children.toReversed()) {
    pos -= row.nodeSize;
    visit(row, (column) => row.children.slice(0, column).reduce((sum, cell) => sum + cell.nodeSize, pos + 1));
  }
}

function enterCell(tr: Transaction, start: number, row: number, column: number): void {
  const $row = tr.doc.resolve(tr.doc.resolve(start).posAtIndex(row) + 1);
  const end = $row.posAtIndex(Math.min(column + 1, $row.parent.childCount));
  tr.setSelection(Selection.near(tr.doc.resolve(end), -1));
}

/** Fills the short rows of the table at the selection, at their ends, so that no cell changes its column. */
export function padRows(tr: Transaction): Grid | null {
  const grid = gridOf(tr.selection);
  if (!grid || !isRagged(grid.table)) return grid;
  const width = widthOf(grid.table);
  eachRow(grid, (row, at) => {
    const cells = Array.from({ length: width - row.childCount }, () => row.child(0).type.create());
    if (cells.length > 0) tr.insert(at(row.childCount), cells);
  });
  return gridOf(tr.selection);
}

function onGrid(tr: Transaction, change: (grid: Grid) => void): boolean {
  const grid = padRows(tr);
  if (grid) change(grid);
  return grid !== null;
}

export function newTable(schema: Schema, headings: Node[][], rows: number): Node {
  const row = (cells: Node[]) => schema.node("tableRow", freshMeta(), cells);
  const body = Array.from({ length: rows }, () => row(headings.map(() => schema.node("tableCell"))));
  const header = row(headings.map((content) => schema.node("tableHeader", null, content)));
  return schema.node("table", freshMeta(), [header, ...body]);
}

export function addRow(tr: Transaction, side: "top" | "bottom" | "end", column?: number): boolean {
  return onGrid(tr, (grid) => {
    const { table, start } = grid;
    const index = side === "end" ? table.childCount : grid[side];
    const first = table.child(0);
    const cells = first.children.map(({ type, attrs }) => type.schema.node("tableCell", { align: attrs.align }));
    const pos = tr.doc.resolve(start).posAtIndex(index);
    keepingHeader(tr, blocksOf(tr.selection), () => tr.insert(pos, first.type.create(freshMeta(), cells)));
    enterCell(tr, start, index, column ?? grid.left);
  });
}

export function addColumn(tr: Transaction, side: "left" | "right" | "end"): boolean {
  return onGrid(tr, (grid) => {
    const index = side === "end" ? widthOf(grid.table) : grid[side];
    eachRow(grid, (row, at) => tr.insert(at(index), row.child(0).type.create()));
    enterCell(tr, grid.start, side === "end" ? 0 : grid.top, index);
  });
}

export function removeTable(tr: Transaction): boolean {
  const grid = gridOf(tr.selection);
  if (!grid) return false;
  const { doc } = tr;
  return removeBlocks(tr, doc.resolve(grid.start - 1).blockRange(doc.resolve(grid.start - 1 + grid.table.nodeSize)));
}

export function removeColumns(tr: Transaction): boolean {
  return onGrid(tr, (grid) => {
    if (grid.right - grid.left === widthOf(grid.table)) return void removeTable(tr);
    eachRow(grid, (_, at) => tr.delete(at(grid.left), at(grid.right)));
    enterCell(tr, grid.start, grid.top, grid.left);
  });
}

export function alignColumns(tr: Transaction, align: string | null): boolean {
  return onGrid(tr, (grid) =>
    eachRow(grid, (row, at) => {
      for (let column = grid.left; column < grid.right; column++) {
        if (row.child(column).attrs.align !== align) tr.setNodeAttribute(at(column), "align", align);
      }
    }),
  );
}

export function toggleHeader(tr: Transaction): boolean {
  return onGrid(tr, ({ table, start }) => setHeader(tr, start, !hasHeader(table)));
}
