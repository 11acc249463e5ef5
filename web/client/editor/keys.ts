import { type Editor, getMarkType, getNodeType } from "@tiptap/core";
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
import { keymap } from "@tiptap/pm/keymap";
import type { Attrs, Schema } from "@tiptap/pm/model";
import type { Command, Plugin, Transaction } from "@tiptap/pm/state";
import { indentCode, leaveCode, newCodeLine, outdentCode } from "./code";
import { breakLine, splitText } from "./enter";
import { toggleTodo } from "./items";
import { backspaceAtStart, deleteAtEnd } from "./join";
import { command, indent, outdent, retype } from "./outline";
import { arrowInCell, enterInCell, inCell, nextCell, previousCell, removeEmptyRow } from "./tables";

const markKeys = { b: "bold", i: "italic", u: "underline", e: "code", "Shift-s": "strike", "Shift-h": "highlight" };

function first(...changes: ((tr: Transaction) => boolean)[]): Command {
  return chainCommands(...changes.map(command));
}

function turnInto(schema: Schema, name: string, attrs?: Attrs): Command {
  return command((tr) => {
    const { $from } = tr.selection;
    if (!$from.parent.isTextblock || inCell($from)) return false;
    retype(tr, $from, getNodeType(name, schema), attrs);
    return true;
  });
}

/** Tab in a list never moves the focus, even where the item can go no further. Elsewhere it leaves the editor. */
function inList({ selection: { $from } }: Transaction): boolean {
  return $from.depth > 1 && $from.node(-1).type.name === "item";
}

export function keys(editor: Editor): Plugin {
  const { schema } = editor;
  const backspace = chainCommands(
    deleteSelection,
    first(removeEmptyRow, backspaceAtStart),
    joinBackward,
    selectNodeBackward,
  );
  const forwardDelete = chainCommands(deleteSelection, first(deleteAtEnd), joinForward, selectNodeForward);
  const bindings: Record<string, Command> = {
    Enter: chainCommands(first(newCodeLine, enterInCell, splitText), createParagraphNear),
    "Shift-Enter": first(newCodeLine, breakLine),
    "Mod-Enter": first(leaveCode, (tr) => toggleTodo(tr, tr.selection.$from)),
    Backspace: chainCommands(() => editor.can().undoInputRule() && editor.commands.undoInputRule(), backspace),
    Delete: forwardDelete,
    Tab: chainCommands(nextCell, first(indentCode, indent, inList)),
    "Shift-Tab": chainCommands(previousCell, first(outdentCode, outdent, inList)),
    ArrowUp: arrowInCell(-1),
    ArrowDown: arrowInCell(1),
    "Mod-a": selectAll,
    "Mod-z": undo,
    "Mod-Shift-z": redo,
    "Mod-y": redo,
    "Mod-Alt-0": turnInto(schema, "paragraph"),
  };
  for (const modifier of ["Mod", "Alt", "Shift"]) bindings[`${modifier}-Backspace`] = backspace;
  for (const modifier of ["Mod", "Alt"]) bindings[`${modifier}-Delete`] = forwardDelete;
  for (const level of [1, 2, 3, 4, 5, 6]) bindings[`Mod-Alt-${level}`] = turnInto(schema, "heading", { level });
  for (const [key, name] of Object.entries(markKeys)) {
    bindings[`Mod-${key}`] = toggleMark(getMarkType(name, schema), null, { removeWhenPresent: false });
  }
  return keymap(bindings);
}
