// What is done to whole blocks: selecting, moving and copying them, and setting their metadata.
import { Fragment, type NodeRange, type ResolvedPos } from "@tiptap/pm/model";
import { Selection, TextSelection, type Transaction } from "@tiptap/pm/state";
import { isWrapper } from "../schema/wrappers";
import { keepingHeader } from "./header";
import { type Placed, withNewIDs } from "./ids";
import { BlockSelection, blocksIn, blocksOf, isTable, metaHolder } from "./selection";

type Direction = 1 | -1;

const contentOf = (range: NodeRange) => Fragment.from(blocksIn(range).map(({ node }) => node));

/** The sibling on one side of a place between blocks. A lead is nobody's sibling. */
function sibling($pos: ResolvedPos, direction: Direction) {
  if (direction > 0) return $pos.nodeAfter;
  return isWrapper($pos.parent.type) && $pos.index() === 1 ? null : $pos.nodeBefore;
}

export function selectBlocks(tr: Transaction): boolean {
  const range = blocksOf(tr.selection);
  if (range) tr.setSelection(BlockSelection.between(tr.doc, range.start, range.end));
  return range !== null;
}

/** Turns a selection of blocks into a cursor at the end of their text, or its start. */
export function leaveBlocks(tr: Transaction, direction: Direction = 1): boolean {
  const { selection } = tr;
  if (!(selection instanceof BlockSelection)) return false;
  const $edge = direction > 0 ? selection.$to : selection.$from;
  tr.setSelection(Selection.findFrom($edge, -direction, true) ?? Selection.near($edge, -direction));
  return true;
}

/** Selects the next block instead or, with `extend`, as well. */
export function stepBlocks(tr: Transaction, direction: Direction, extend: boolean): boolean {
  const { selection, doc } = tr;
  if (!(selection instanceof BlockSelection)) return false;
  const $edge = extend ? selection.$head : direction > 0 ? selection.$to : selection.$from;
  const next = sibling($edge, direction);
  const select = (anchor: number, head: number) => tr.setSelection(BlockSelection.between(doc, anchor, head));
  if (!next) {
    if ($edge.depth === 0) return true;
    select($edge.before(), $edge.after());
    return extend || direction < 0 || stepBlocks(tr, direction, false);
  }
  const head = $edge.pos + direction * next.nodeSize;
  if (!extend) select($edge.pos, head);
  else if (head !== selection.anchor) select(selection.anchor, head);
  else return stepBlocks(select($edge.pos, head), direction, true);
  return true;
}

/** Whether the blocks may go to a place between blocks. Rows stay in their table. */
export function canMove(range: NodeRange, $to: ResolvedPos): boolean {
  if ($to.pos >= range.start && $to.pos <= range.end) return false;
  if (isTable(range.parent)) return $to.start() === range.$from.start(range.depth);
  if (isWrapper($to.parent.type) && $to.index() === 0) return false;
  return (
    range.parent.canReplace(range.startIndex, range.endIndex) &&
    $to.parent.canReplace($to.index(), $to.index(), contentOf(range))
  );
}

/** Gives the blocks that now begin at `start` the selection that those of `range` had. */
function reselect(tr: Transaction, was: Selection, range: NodeRange, start: number): void {
  const by = start - range.start;
  const isWithin = was instanceof TextSelection && was.to < range.end;
  tr.setSelection(
    isWithin
      ? TextSelection.create(tr.doc, was.anchor + by, was.head + by)
      : BlockSelection.between(tr.doc, start, range.end + by),
  );
}

export function moveBlocks(tr: Transaction, to: number): boolean {
  const { selection } = tr;
  const range = blocksOf(selection);
  if (!range || !canMove(range, tr.doc.resolve(to))) return false;
  const start = to > range.start ? to - (range.end - range.start) : to;
  keepingHeader(tr, range, () => tr.delete(range.start, range.end).insert(start, contentOf(range)));
  reselect(tr, selection, range, start);
  return true;
}

/** Moves the blocks past their neighbour or, at the end of their parent, out of it. */
export function nudgeBlocks(tr: Transaction, direction: Direction): boolean {
  const range = blocksOf(tr.selection);
  if (!range) return false;
  const $edge = tr.doc.resolve(direction > 0 ? range.end : range.start);
  const next = sibling($edge, direction);
  if (next) moveBlocks(tr, $edge.pos + direction * next.nodeSize);
  else if ($edge.depth > 0) moveBlocks(tr, direction > 0 ? $edge.after() : $edge.before());
  return true;
}

export function duplicateBlocks(tr: Transaction): boolean {
  const { selection } = tr;
  const range = blocksOf(selection);
  if (!range) return false;
  const copy = withNewIDs(contentOf(range));
  if (!range.parent.canReplace(range.endIndex, range.endIndex, copy)) return true;
  keepingHeader(tr, range, () => tr.insert(range.end, copy));
  reselect(tr, selection, range, range.end);
  return true;
}

/** The nodes that carry the metadata of the selected blocks. */
export function selectedMeta(selection: Selection): Placed[] {
  const range = blocksOf(selection);
  return range ? blocksIn(range).map(metaHolder) : [];
}

export function setMeta<Value>(tr: Transaction, name: string, change: (value: Value) => Value): boolean {
  for (const { node, pos } of selectedMeta(tr.selection)) {
    const value = change(node.attrs[name]);
    if (value !== node.attrs[name]) tr.setNodeAttribute(pos, name, value);
  }
  return tr.docChanged;
}
