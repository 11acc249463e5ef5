import type { ResolvedPos } from "@tiptap/pm/model";
import { Selection, TextSelection, type Transaction } from "@tiptap/pm/state";
import { metaOf } from "../schema/meta";
import { inLead, retype, unwrap } from "./outline";

export function isProse({ parent }: ResolvedPos): boolean {
  return parent.type.name === "paragraph" || parent.type.name === "heading";
}

/** Moves the text that starts at `$start` to the end of the text block before it. */
function joinText(tr: Transaction, $end: ResolvedPos, $start: ResolvedPos): void {
  const firstIsEmpty = $end.parent.content.size === 0;
  if (firstIsEmpty && !inLead($end) && $start.parent.content.size > 0) {
    tr.delete($end.before(), $end.after());
    return;
  }
  if (inLead($start)) unwrap(tr, $start);
  tr.delete($end.pos, tr.mapping.map($start.pos));
  // An empty lead has to stay, so it takes the id of the text that moved into it.
  if (firstIsEmpty && $start.parent.content.size > 0) tr.setNodeMarkup($end.before(), null, metaOf($start.parent));
  tr.setSelection(TextSelection.create(tr.doc, $end.pos));
}

/** Joins with the neighbouring text. A table, code or an image is only stepped into, so that no key press mangles it. */
function joinTowards(tr: Transaction, $pos: ResolvedPos, direction: 1 | -1): void {
  const neighbour = Selection.findFrom(tr.doc.resolve(direction < 0 ? $pos.before() : $pos.after()), direction);
  if (!neighbour) return;
  if (isProse(neighbour.$from)) {
    if (direction < 0) joinText(tr, neighbour.$from, $pos);
    else joinText(tr, $pos, neighbour.$from);
    return;
  }
  tr.setSelection(neighbour);
  const isOnlyBlock = $pos.depth === 1 && tr.doc.childCount === 2 && tr.doc.child(0).type.name === "frontMatter";
  if ($pos.parent.content.size === 0 && !inLead($pos) && !isOnlyBlock) tr.delete($pos.before(), $pos.after());
}

/** Backspace at the start of a block first takes its type away, and only then joins it. */
export function backspaceAtStart(tr: Transaction): boolean {
  const { $from, empty } = tr.selection;
  const { type, content } = $from.parent;
  const { paragraph } = type.schema.nodes;
  if (!empty || !type.isTextblock || $from.parentOffset > 0 || !paragraph) return false;
  if (inLead($from)) unwrap(tr, $from);
  else if (type === paragraph) joinTowards(tr, $from, -1);
  else if (type.name === "heading" || (type.spec.code && content.size === 0)) retype(tr, $from, paragraph);
  return true;
}

export function deleteAtEnd(tr: Transaction): boolean {
  const { $from, empty } = tr.selection;
  if (!empty || !$from.parent.isTextblock || $from.parentOffset < $from.parent.content.size) return false;
  if (isProse($from)) joinTowards(tr, $from, 1);
  return true;
}
