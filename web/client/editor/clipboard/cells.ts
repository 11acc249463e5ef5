import { Fragment, type Node, type Schema, Slice } from "@tiptap/pm/model";
import { EditorState, type Transaction } from "@tiptap/pm/state";
import { __insertCells, __pastedCells, selectedRect } from "@tiptap/pm/tables";

// A spreadsheet quotes a cell that holds a tab, a line break or a quote.
const field = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/y;

function gridOf(text: string): string[][] {
  const rows: string[][] = [[]];
  field.lastIndex = 0;
  for (let match = field.exec(text); match; match = field.exec(text)) {
    const [, quoted, bare = "", end] = match;
    rows.at(-1)?.push(quoted?.replaceAll('""', '"') ?? bare);
    if (!end) break;
    if (end === "\n") rows.push([]);
  }
  return rows;
}

function joinLines(schema: Schema, lines: (readonly Node[])[]): Node[] {
  return lines.flatMap((line, i) => (i === 0 ? line : [schema.node("hardBreak"), ...line]));
}

const linesOf = (schema: Schema, text: string) => text.split("\n").map((line) => (line ? [schema.text(line)] : []));

/** The table that tab-separated text is, if it is one: code and lists that are indented with tabs are not. */
export function tableOfText(text: string, schema: Schema, intoTable: boolean): Node | undefined {
  if (!text.includes("\t")) return undefined;
  const grid = gridOf(text.replace(/\r\n?/g, "\n").replace(/\n$/, ""));
  const width = grid[0]?.length ?? 0;
  const isGrid = width > 1 && grid.every((row) => row.length === width);
  const isProse = grid.length < 2 || grid.every(([first = ""]) => /^([-*+•]|\d+[.)])?$/.test(first));
  if (!isGrid || (isProse && !intoTable)) return undefined;
  const cell = (value: string) => schema.node("tableCell", null, joinLines(schema, linesOf(schema, value)));
  return schema.node(
    "table",
    null,
    grid.map((row) => schema.node("tableRow", null, row.map(cell))),
  );
}

/** The rows of a slice that holds nothing else. */
function rowsOf({ content }: Slice): readonly Node[] {
  const first = content.firstChild;
  if (first?.type.name === "tableRow") return content.content;
  return first?.type.name === "table" && content.childCount === 1 ? first.children : [];
}

const isOneCell = (rows: readonly Node[]) => rows.length === 1 && rows[0]?.childCount === 1;

/** Markdown has no table without a header, so a pasted table gets one. */
function headed(table: Node): Node {
  if (table.type.name !== "table" || table.childCount === 0) return table;
  const row = table.child(0);
  const cells = row.children.map(({ type, attrs, content }) => type.schema.node("tableHeader", attrs, content));
  return table.copy(table.content.replaceChild(0, row.copy(Fragment.from(cells))));
}

/** The nodes of a slice as they stand outside a table. One cell is only its text. */
export function standalone(slice: Slice): readonly Node[] {
  const rows = rowsOf(slice);
  const [row] = rows;
  if (row && isOneCell(rows)) return row.child(0).children;
  const nodes =
    row && row === slice.content.firstChild ? [row.type.schema.node("table", null, rows)] : slice.content.content;
  return nodes.map((node) => (node.attrs.id ? node : headed(node)));
}

/** Blocks pasted into a cell become its lines. */
function asCellText({ content }: Slice, schema: Schema): readonly Node[] {
  if (content.firstChild?.isInline) return content.content;
  const lines: (readonly Node[])[][] = [];
  content.descendants((node) => {
    if (node.type.spec.code) lines.push(linesOf(schema, node.textContent));
    else if (node.isTextblock) lines.push([node.children]);
    else if (node.type.name === "image") lines.push([[schema.node("inlineImage", node.attrs)]]);
    else if (node.type.name === "embed") lines.push([[schema.node("wikiLink", { ...node.attrs, embed: true })]]);
    return !node.isTextblock;
  });
  if (lines.length > 1 && lines.at(-1)?.[0]?.length === 0) lines.pop();
  return joinLines(schema, lines.flat());
}

/** Cells fill the table from the selection on, and make it grow if they must. They take its header and alignment. */
export function pasteInCells(tr: Transaction, slice: Slice): void {
  const { schema } = tr.doc.type;
  const rows = rowsOf(slice);
  if (rows.length === 0 || isOneCell(rows)) {
    tr.replaceSelection(new Slice(Fragment.from(asCellText(slice, schema)), 0, 0));
    return;
  }
  const state = EditorState.create({ doc: tr.doc, selection: tr.selection });
  const rect = selectedRect(state);
  const fitted = rows.map((row, y) => {
    const cells = row.children.map((cell, x) => {
      const type = rect.table.maybeChild(rect.top + y)?.lastChild?.type.name ?? "tableCell";
      return schema.node(type, { align: rect.table.child(0).maybeChild(rect.left + x)?.attrs.align }, cell.content);
    });
    return row.copy(Fragment.from(cells));
  });
  const cells = __pastedCells(new Slice(Fragment.from(fitted), 0, 0));
  const take = ({ steps, selection }: Transaction) => {
    for (const step of steps) tr.step(step);
    tr.setSelection(selection.getBookmark().resolve(tr.doc));
  };
  if (cells) __insertCells(state, take, rect.tableStart, rect, cells);
}
