import { Fragment, type Node, NodeRange, type ResolvedPos, Slice } from "@tiptap/pm/model";
import { Selection, TextSelection, type Transaction } from "@tiptap/pm/state";
import type { Mappable } from "@tiptap/pm/transform";
import { isWrapper } from "../schema/wrappers";
import { keepingHeader } from "./header";
import { freshMeta, type Placed } from "./ids";

export const isTable = (node: Node): boolean => node.type.name === "table";

const holdsBlocks = (node: Node) => isWrapper(node.type) || isTable(node) || node.type === node.type.schema.topNodeType;

/** The sibling blocks that lie between two positions. A lead stands for its whole wrapper, and a cell for its row. */
function blocksBetween($from: ResolvedPos, $to: ResolvedPos): NodeRange | null {
  const range = $from.blockRange($to, holdsBlocks);
  if (!range || !isWrapper(range.parent.type) || range.startIndex > 0) return range;
  return new NodeRange($from, $to, range.depth - 1);
}

/** The blocks that a selection stands for. One that it only reaches the start of is not among them. */
export function blocksOf(selection: Selection): NodeRange | null {
  const { doc } = selection.$from;
  const from = selection.ranges.reduce((least, { $from }) => Math.min(least, $from.pos), selection.from);
  let $to = doc.resolve(selection.ranges.reduce((most, range) => Math.max(most, range.$to.pos), selection.to));
  if (selection instanceof TextSelection && $to.parentOffset === 0 && from < $to.pos) {
    $to = Selection.findFrom(doc.resolve($to.before()), -1)?.$to ?? $to;
  }
  return blocksBetween(doc.resolve(from), $to);
}

export function blocksIn({ parent, start, startIndex, endIndex }: NodeRange): Placed[] {
  let pos = start;
  return parent.children.slice(startIndex, endIndex).map((node) => {
    pos += node.nodeSize;
    return { node, pos: pos - node.nodeSize };
  });
}

/** The node that carries a block's id and metadata. */
export function metaHolder({ node, pos }: Placed): Placed {
  return isWrapper(node.type) ? { node: node.child(0), pos: pos + 1 } : { node, pos };
}

/** Removes blocks. A table goes with its last row, and a page keeps an empty line. */
export function removeBlocks(tr: Transaction, range = blocksOf(tr.selection)): boolean {
  if (!range) return false;
  const { parent, start, end, startIndex, endIndex, depth, $from, $to } = range;
  if (parent.canReplace(startIndex, endIndex)) keepingHeader(tr, range, () => tr.delete(start, end));
  else if (isTable(parent)) return removeBlocks(tr, new NodeRange($from, $to, depth - 1));
  else tr.replaceWith(start, end, parent.type.schema.node("paragraph", freshMeta()));
  const $gap = tr.doc.resolve(start);
  tr.setSelection(Selection.findFrom($gap, $gap.nodeAfter ? 1 : -1, true) ?? Selection.near($gap));
  return true;
}

/** Whole sibling blocks, with their children. Its ends lie between blocks. */
export class BlockSelection extends Selection {
  /** Selects the blocks that lie between two positions, or if there are none, the nearest place. */
  static between(doc: Node, anchor: number, head: number): Selection {
    const [from, to] = anchor < head ? [anchor, head] : [head, anchor];
    const range = from < to ? blocksBetween(doc.resolve(from), doc.resolve(to)) : null;
    if (!range) return Selection.near(doc.resolve(head));
    const [$start, $end] = [doc.resolve(range.start), doc.resolve(range.end)];
    return anchor < head ? new BlockSelection($start, $end) : new BlockSelection($end, $start);
  }

  override visible = false;

  override map(doc: Node, mapping: Mappable): Selection {
    const from = mapping.map(this.from, 1);
    const to = Math.max(from, mapping.map(this.to, -1));
    return this.anchor < this.head ? BlockSelection.between(doc, from, to) : BlockSelection.between(doc, to, from);
  }

  override eq(other: Selection): boolean {
    return other instanceof BlockSelection && other.anchor === this.anchor && other.head === this.head;
  }

  override content(): Slice {
    const { parent, parentOffset } = this.$from;
    const blocks = parent.content.cut(parentOffset, this.$to.parentOffset);
    return new Slice(isTable(parent) ? Fragment.from(parent.copy(blocks)) : blocks, 0, 0);
  }

  override replace(tr: Transaction, content = Slice.empty): void {
    if (content.size === 0) removeBlocks(tr, blocksOf(this));
    else super.replace(tr, content);
  }

  override toJSON() {
    return { type: "blocks", anchor: this.anchor, head: this.head };
  }
}
