import type { Node, ResolvedPos } from "@tiptap/pm/model";
import type { Transaction } from "@tiptap/pm/state";
import { isWrapper } from "../schema/wrappers";
import { freshMeta, newID } from "./ids";
import { emptyParagraph, inLead, insertAndEnter, outdent, unwrap } from "./outline";

function nextItemAttrs({ attrs }: Node) {
  return { ...attrs, checked: attrs.checked === null ? null : false };
}

function emptyItemLike(tr: Transaction, item: Node): Node {
  return item.type.create(nextItemAttrs(item), emptyParagraph(tr));
}

/** What follows the cursor after a split: the same kind of block under a new id, or a plain paragraph if it is empty. */
function secondHalf({ parent, parentOffset }: ResolvedPos) {
  if (parentOffset < parent.content.size) return { type: parent.type, attrs: { ...parent.attrs, id: newID() } };
  return { type: parent.type.schema.nodes.paragraph ?? parent.type, attrs: freshMeta() };
}

function enterInItem(tr: Transaction, $pos: ResolvedPos): void {
  const item = $pos.node(-1);
  const child = item.maybeChild(1);
  if ($pos.parentOffset === 0) {
    tr.insert($pos.before(-1), emptyItemLike(tr, item));
  } else if (!child || $pos.parentOffset < $pos.parent.content.size) {
    tr.split($pos.pos, 2, [{ type: item.type, attrs: nextItemAttrs(item) }, secondHalf($pos)]);
  } else if (child.type === item.type) {
    insertAndEnter(tr, $pos.after(), emptyItemLike(tr, child));
  } else {
    insertAndEnter(tr, $pos.after(-1), emptyItemLike(tr, item));
  }
}

/** Enter on an empty line steps out of one level of nesting, if there is one to leave. */
function stepOut(tr: Transaction, $pos: ResolvedPos): boolean {
  const around = $pos.node(-1);
  if (!inLead($pos)) return isWrapper(around.type) && $pos.indexAfter(-1) === around.childCount && outdent(tr);
  if (around.type.name === "item" && $pos.node(-2).type === around.type) return outdent(tr);
  unwrap(tr, $pos);
  return true;
}

/** Enter in a paragraph or heading. */
export function splitText(tr: Transaction): boolean {
  if (!tr.selection.$from.parent.isTextblock) return false;
  if (!tr.selection.empty) tr.deleteSelection();
  const $pos = tr.selection.$from;
  const { parent } = $pos;
  if (!parent.isTextblock || parent.type.spec.code || parent.type.spec.tableRole) return tr.docChanged;
  const isEmpty = parent.content.size === 0;
  if (isEmpty && stepOut(tr, $pos)) return true;

  const lead = inLead($pos);
  if (lead && $pos.node(-1).type.name === "item") enterInItem(tr, $pos);
  else if ($pos.parentOffset === 0 && !isEmpty) tr.insert($pos.before(lead ? -1 : $pos.depth), emptyParagraph(tr));
  else tr.split($pos.pos, 1, [secondHalf($pos)]);
  return true;
}

export function breakLine(tr: Transaction): boolean {
  const { parent } = tr.selection.$from;
  if (!parent.isTextblock) return false;
  tr.replaceSelectionWith(parent.type.schema.node("hardBreak"));
  return true;
}
