import type { Editor } from "@tiptap/core";
import type { ResolvedPos } from "@tiptap/pm/model";
import { type Command, type EditorState, Plugin, Selection, type Transaction } from "@tiptap/pm/state";
import { CellSelection, goToNextCell, isInTable, tableEditing } from "@tiptap/pm/tables";
import { isRemote } from "../sync/replica";
import { addRow, gridOf, isRagged, padRows } from "./grid";
import { command, insertAndEnter } from "./outline";
import { removeBlocks } from "./selection";

// Cells hold text directly, so from a position in one, depth -1 is its row and -2 its table.
export function inCell({ parent }: ResolvedPos): boolean {
  return parent.isTextblock && parent.type.spec.tableRole !== undefined;
}

/**
 * Only someone who edits a ragged table, or selects its cells, mends it. Nobody else keeps cells selected in
 * one, because prosemirror-tables would take a missing cell for the first row.
 */
function mend(state: EditorState, mayWrite: boolean, edited: boolean): Transaction | null {
  const { selection } = state;
  const hasCells = selection instanceof CellSelection;
  const grid = hasCells || (mayWrite && edited && inCell(selection.$from)) ? gridOf(selection) : null;
  if (!grid || !isRagged(grid.table)) return null;
  const { tr } = state;
  if (mayWrite) padRows(tr);
  else tr.setSelection(Selection.near(selection.$head, -1));
  return tr;
}

/** prosemirror-tables, without its mending of tables: every browser would do that at once. */
export function tables(editor: Editor): Plugin {
  const plugin = tableEditing();
  const { spec } = plugin;
  return new Plugin({
    ...spec,
    props: {
      ...spec.props,
      handlePaste(view, ...pasted) {
        const { tr } = view.state;
        if (padRows(tr) && tr.docChanged) view.dispatch(tr);
        return spec.props?.handlePaste?.call(plugin, view, ...pasted);
      },
    },
    appendTransaction(transactions, _, state) {
      const mayWrite = editor.isEditable && !transactions.some(isRemote);
      const edited = transactions.some((tr) => tr.docChanged);
      return mend(state, mayWrite, edited) ?? spec.appendTransaction?.(transactions, state, state);
    },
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

export const nextCell: Command = (state, dispatch) =>
  goToNextCell(1)(state, dispatch) || command((tr) => isInTable(state) && addRow(tr, "end", 0))(state, dispatch);

export const previousCell: Command = (state, dispatch) => goToNextCell(-1)(state, dispatch) || isInTable(state);

/** Backspace in the first cell of an empty row removes the row, and with the only row, the table. */
export function removeEmptyRow(tr: Transaction): boolean {
  const { $head, empty } = tr.selection;
  if (!empty || !inCell($head) || $head.index(-1) > 0) return false;
  if ($head.node(-1).children.some((cell) => cell.content.size > 0)) return false;
  const from = $head.before(-1);
  removeBlocks(tr);
  if ($head.index(-2) > 0) tr.setSelection(Selection.near(tr.doc.resolve(from), -1));
  return true;
}
