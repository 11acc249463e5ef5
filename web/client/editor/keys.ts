import { type Editor, getMarkType } from "@tiptap/core";
import {
  chainCommands,
  createParagraphNear,
  deleteSelection,
  joinBackward,
  joinForward,
  selectAll,
  selectNodeBackward,
  selectNodeForward,
  toggleMark,
} from "@tiptap/pm/commands";
import { redo, undo } from "@tiptap/pm/history";
import { keydownHandler } from "@tiptap/pm/keymap";
import type { MarkType } from "@tiptap/pm/model";
import { type Command, Plugin, type Transaction } from "@tiptap/pm/state";
import { t } from "../words";
import { isComposing } from "../workspace/screen";
import { indentCode, leaveCode, leaveCodeSpan, newCodeLine, outdentCode, selectCode } from "./code";
import { leaveGap, upToTitle } from "./edges";
import { breakLine, splitText } from "./enter";
import { addRow } from "./grid";
import { toggleTodo } from "./items";
import { backspaceAtStart, deleteAtEnd } from "./join";
import { command, indent, outdent } from "./outline";
import { BlockSelection } from "./selection";
import { arrowInCell, enterInCell, nextCell, previousCell, removeEmptyRow } from "./tables";

export const markKeys = [
  { name: "bold", label: t("Bold"), key: "Mod-b" },
  { name: "italic", label: t("Italic"), key: "Mod-i" },
  { name: "underline", label: t("Underline"), key: "Mod-u" },
  { name: "strike", label: t("Strikethrough"), key: "Mod-Shift-s" },
  { name: "highlight", label: t("Highlight"), key: "Mod-Shift-h" },
  { name: "code", label: t("Code"), key: "Mod-e" },
];

export const toggle = (mark: MarkType): Command => toggleMark(mark, null, { removeWhenPresent: false });

/** A keymap that leaves alone the keys of an input method. */
export function keyPlugin(bindings: Record<string, Command>): Plugin {
  const handle = keydownHandler(bindings);
  return new Plugin({ props: { handleKeyDown: (view, event) => !isComposing(event) && handle(view, event) } });
}

function first(...changes: ((tr: Transaction) => boolean)[]): Command {
  return chainCommands(...changes.map(command));
}

/** Tab in a list never moves the focus, even where the item can go no further. Elsewhere it leaves the editor. */
function inList({ selection }: Transaction): boolean {
  const { $from } = selection;
  return selection instanceof BlockSelection || ($from.depth > 1 && $from.node(-1).type.name === "item");
}

export function keys(editor: Editor): Plugin {
  const { schema } = editor;
  const backspace = chainCommands(
    deleteSelection,
    first(leaveGap(-1), removeEmptyRow, backspaceAtStart),
    joinBackward,
    selectNodeBackward,
  );
  const forwardDelete = chainCommands(deleteSelection, first(leaveGap(1), deleteAtEnd), joinForward, selectNodeForward);
  const bindings: Record<string, Command> = {
    Enter: chainCommands(first(newCodeLine, enterInCell, splitText), createParagraphNear),
    "Shift-Enter": first(newCodeLine, breakLine),
    "Mod-Enter": first(
      leaveCode,
      (tr) => addRow(tr, "bottom"),
      (tr) => toggleTodo(tr, tr.selection.$from),
    ),
    Backspace: chainCommands(() => editor.can().undoInputRule() && editor.commands.undoInputRule(), backspace),
    Delete: forwardDelete,
    Tab: chainCommands(nextCell, first(indentCode, indent, inList)),
    "Shift-Tab": chainCommands(previousCell, first(outdentCode, outdent, inList)),
    ArrowUp: chainCommands(arrowInCell(-1), upToTitle),
    ArrowRight: command(leaveCodeSpan),
    ArrowDown: arrowInCell(1),
    "Mod-a": chainCommands(command(selectCode), selectAll),
    "Mod-z": undo,
    "Mod-Shift-z": redo,
    "Mod-y": redo,
  };
  for (const modifier of ["Mod", "Alt", "Shift"]) bindings[`${modifier}-Backspace`] = backspace;
  for (const modifier of ["Mod", "Alt"]) bindings[`${modifier}-Delete`] = forwardDelete;
  for (const { key, name } of markKeys) bindings[key] = toggle(getMarkType(name, schema));
  return keyPlugin(bindings);
}
