import type { ResolvedPos } from "@tiptap/pm/model";
import { type Command, Plugin, Selection, type Transaction } from "@tiptap/pm/state";
import { goToNextCell, isInTable, tableEditing } from "@tiptap/pm/tables";
import { isRemote } from "../sync/replica";
import { freshMeta } from "./ids";
import { command, emptyParagraph, insertAndEnter } from "./outline";

// Cells hold text directly, so from a position in one, depth -1 is its row and -2 its table.
export function inCell({ parent }: ResolvedPos): boolean {
  return parent.isTextblock && parent.type.spec.tableRole !== undefined;
}

/** prosemirror-tables, except that only the browser that made a table ragged mends it. */
export function tables(): Plugin {
  const { spec } = tableEditing();
  return new Plugin({
    ...spec,
    appendTransaction: (transactions, before, state) =>
      spec.appendTransaction?.(transactions, transactions.some(isRemote) ? state : before, state),
  });
}

function moveByRow(tr: Transaction, direction: 1 | -1): boolean {
  const { $head } = tr.selection;
  const index = $head.index(-2) + direction;
  const row = $head.node(-2).maybeChild(index);
  if (!row) return false;
  const $row = tr.doc.resolve($head.posAtIndex(index, -2) + 1);
  const afterCell = $row.posAtIndex(Math.min($head.indexAfter(-1), row.childCount));
  tr.setSelection(Selection.near(tr.doc.resolve(afterCell), -1));
  return true;
}

/** Enter goes to the cell below, and from the last row to a line after the table. */
export function enterInCell(tr: Transaction): boolean {
  const { $head } = tr.selection;
  if (!inCell($head)) return false;
  if (!moveByRow(tr, 1)) insertAndEnter(tr, $head.after(-2));
  return true;
}

export function arrowInCell(direction: 1 | -1): Command {
  return (state, dispatch, view) => {
    const { $head, empty } = state.selection;
    if (!empty || !inCell($head) || !view?.endOfTextblock(direction < 0 ? "up" : "down")) return false;
    return command((tr) => {
      if (moveByRow(tr, direction)) return true;
      const edge = direction < 0 ? $head.before(-2) : $head.after(-2);
      const outside = Selection.findFrom(tr.doc.resolve(edge), direction);
      if (outside) tr.setSelection(outside);
      return outside !== null;
    })(state, dispatch);
  };
}

function appendRow(tr: Transaction): boolean {
  const { $head } = tr.selection;
  if (!inCell($head)) return false;
  const row = $head.node(-1);
  const cells = row.children.map(({ type, attrs }) => type.schema.node("tableCell", { align: attrs.align }));
  insertAndEnter(tr, $head.after(-1), row.type.create(freshMeta(), cells));
  return true;
}

export const nextCell: Command = (state, dispatch) =>
  goToNextCell(1)(state, dispatch) || command(appendRow)(state, dispatch);

export const previousCell: Command = (state, dispatch) => goToNextCell(-1)(state, dispatch) || isInTable(state);

/** Backspace in the first cell of an empty row removes the row, and with the only row, the table. */
export function removeEmptyRow(tr: Transaction): boolean {
  const { $head, empty } = tr.selection;
  if (!empty || !inCell($head) || $head.index(-1) > 0) return false;
  if ($head.node(-1).children.some((cell) => cell.content.size > 0)) return false;
  const depth = $head.node(-2).childCount > 1 ? -1 : -2;
  const from = $head.before(depth);
  tr.replaceWith(from, $head.after(depth), depth === -1 ? [] : emptyParagraph(tr));
  tr.setSelection(Selection.near(tr.doc.resolve(from), depth === -1 ? -1 : 1));
  return true;
}
