// Keys in blocks of literal text: code, math, HTML and front matter.
import { TextSelection, type Transaction } from "@tiptap/pm/state";
import { insertAndEnter } from "./outline";

const indentation = "  ";

function inCode({ selection: { $from, $to } }: Transaction): boolean {
  return $from.parent.type.spec.code === true && $from.sameParent($to);
}

function textBefore({ selection: { $from } }: Transaction): string {
  return $from.parent.textContent.slice(0, $from.parentOffset);
}

export function leaveCode(tr: Transaction): boolean {
  if (!inCode(tr)) return false;
  insertAndEnter(tr, tr.selection.$from.after());
  return true;
}

/** Selects the block's text, unless that is selected already. */
export function selectCode(tr: Transaction): boolean {
  const { from, to, $from } = tr.selection;
  if (!inCode(tr) || (from === $from.start() && to === $from.end())) return false;
  tr.setSelection(TextSelection.create(tr.doc, $from.start(), $from.end()));
  return true;
}

/** Code within a line would never end if it ended the line, as the cursor has nowhere to go. */
export function leaveCodeSpan(tr: Transaction): boolean {
  const { empty, from, $from } = tr.selection;
  const code = (tr.storedMarks ?? $from.marks()).find(({ type }) => type.spec.code);
  if (!empty || !code || from < $from.end()) return false;
  tr.removeStoredMark(code);
  return true;
}

/** Starts a line at the indentation of the last. After two empty lines at the end, it leaves the block instead. */
export function newCodeLine(tr: Transaction): boolean {
  if (!inCode(tr)) return false;
  const { from, $from } = tr.selection;
  const lines = textBefore(tr).split("\n");
  const tail = lines.slice(-2).join("\n");
  if (from === $from.end() && lines.length > 2 && tail.trim() === "") {
    return leaveCode(tr.delete(from - tail.length - 1, from));
  }
  tr.insertText(`\n${lines.at(-1)?.match(/^[ \t]*/)?.[0]}`);
  return true;
}

/** The lines that the selection touches, last first, so that changing one does not move the next. */
function selectedLines(tr: Transaction): { pos: number; text: string }[] {
  const { $from, to } = tr.selection;
  let pos = $from.start() + textBefore(tr).lastIndexOf("\n") + 1;
  const lines = [];
  for (const text of tr.doc.textBetween(pos, $from.end()).split("\n")) {
    if (lines.length > 0 && pos >= to) break;
    lines.push({ pos, text });
    pos += text.length + 1;
  }
  return lines.reverse();
}

export function indentCode(tr: Transaction): boolean {
  if (!inCode(tr)) return false;
  if (tr.selection.empty) tr.insertText(indentation);
  else for (const { pos } of selectedLines(tr)) tr.insert(pos, tr.doc.type.schema.text(indentation));
  return true;
}

export function outdentCode(tr: Transaction): boolean {
  if (!inCode(tr)) return false;
  for (const { pos, text } of selectedLines(tr)) tr.delete(pos, pos + (text.match(/^(\t| {1,2})/)?.[0].length ?? 0));
  return true;
}
