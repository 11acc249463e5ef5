// Moves within the outline. Each shifts only the tokens around the blocks, never the blocks
// themselves, so that ids, cursors and what others are typing in them all survive.
import { type Attrs, Fragment, type Node, NodeRange, type NodeType, type ResolvedPos, Slice } from "@tiptap/pm/model";
import { type Command, TextSelection, type Transaction } from "@tiptap/pm/state";
import { ReplaceAroundStep } from "@tiptap/pm/transform";
import { metaOf } from "../schema/meta";
import { isWrapper } from "../schema/wrappers";
import { freshMeta } from "./ids";
import { blocksOf } from "./selection";

/** Makes a command of a function that changes a transaction and says whether it applied. */
export function command(change: (tr: Transaction) => boolean): Command {
  return ({ tr }, dispatch) => {
    if (!change(tr)) return false;
    dispatch?.(tr.scrollIntoView());
    return true;
  };
}

export function inLead($pos: ResolvedPos): boolean {
  return $pos.depth > 1 && $pos.parent.isTextblock && $pos.index(-1) === 0 && isWrapper($pos.node(-1).type);
}

export function emptyParagraph(tr: Transaction): Node {
  return tr.doc.type.schema.node("paragraph", freshMeta());
}

/** Inserts a block, and puts the cursor at the start of its text. */
export function insertAndEnter(tr: Transaction, pos: number, block = emptyParagraph(tr)): void {
  tr.insert(pos, block).setSelection(TextSelection.near(tr.doc.resolve(pos + 1)));
}

export const leadsBox = ($pos: ResolvedPos): boolean =>
  inLead($pos) && ["blockquote", "callout"].includes($pos.node(-1).type.name);

/** Takes the cursor, at the start of a quote or callout, to below its lead, where a list or code can stand. */
export function belowLead(tr: Transaction, $lead: ResolvedPos): ResolvedPos {
  if ($lead.parent.content.size === 0) insertAndEnter(tr, $lead.after());
  else tr.insert($lead.before(), emptyParagraph(tr));
  return tr.selection.$from;
}

/** Code holds only text, and ProseMirror would drop a mention or a formula on the way into it. */
function spellOutLeaves(tr: Transaction, $pos: ResolvedPos): void {
  let end = $pos.end();
  for (const node of $pos.parent.children.toReversed()) {
    const { name, spec } = node.type;
    const text = name === "inlineImage" ? `![${node.attrs.alt}](${node.attrs.src})` : spec.toText?.({ node });
    if (text && name !== "hardBreak") tr.insertText(text, end - 1, end);
    end -= node.nodeSize;
  }
}

/** Changes the type of the text block at `$pos`, keeping its id and metadata. A lead leaves its wrapper first. */
export function retype(tr: Transaction, $pos: ResolvedPos, type: NodeType, attrs: Attrs = {}): void {
  if (inLead($pos)) unwrap(tr, $pos);
  const pos = inLead($pos) ? $pos.pos - 1 : $pos.pos;
  if (type.spec.code) spellOutLeaves(tr, tr.doc.resolve(pos));
  tr.setBlockType(pos, pos, type, { ...metaOf($pos.parent), ...attrs });
}

/** A new item joins the list before it, if that is of its kind. */
export function itemAttrs($pos: ResolvedPos, kind: string, start = 1): Attrs {
  const depth = inLead($pos) ? -2 : -1;
  const previous = $pos.node(depth).maybeChild($pos.index(depth) - 1);
  if (previous?.type.name !== "item" || previous.attrs.kind !== kind) return { kind, start };
  return { ...previous.attrs, checked: null };
}

/** Makes the paragraph at `$pos` the lead of a wrapper. If it is a lead already, its wrapper changes. */
export function wrap(tr: Transaction, $pos: ResolvedPos, type: NodeType, attrs: Attrs = {}): void {
  if (inLead($pos)) tr.setNodeMarkup($pos.before(-1), type, attrs);
  else tr.wrap(new NodeRange($pos, $pos, $pos.depth - 1), [{ type, attrs }]);
}

/** Removes the wrapper around the lead at `$lead`. Its children become the lead's siblings. */
export function unwrap(tr: Transaction, $lead: ResolvedPos): void {
  const [from, to] = [$lead.before(-1), $lead.after(-1)];
  tr.step(new ReplaceAroundStep(from, to, from + 1, to - 1, Slice.empty, 0, true));
}

function closingOf(wrapper: Node): Slice {
  return new Slice(Fragment.from(wrapper.copy()), 1, 0);
}

/** Makes the blocks from `from` to `to` the last children of the wrapper that ends at `from`. */
function adopt(tr: Transaction, wrapper: Node, from: number, to: number): void {
  tr.step(new ReplaceAroundStep(from - 1, to, from, to, closingOf(wrapper), 0, true));
}

export function indent(tr: Transaction): boolean {
  const range = blocksOf(tr.selection);
  const previous = range?.parent.maybeChild(range.startIndex - 1);
  if (!range || !previous || !isWrapper(previous.type)) return false;
  adopt(tr, previous, range.start, range.end);
  return true;
}

export function outdent(tr: Transaction): boolean {
  const range = blocksOf(tr.selection);
  if (!range || !isWrapper(range.parent.type)) return false;
  const end = range.$from.end(range.depth);
  const last = range.parent.child(range.endIndex - 1);
  // Later siblings keep their place and depth, which puts them under the item that moved out.
  if (range.end < end && last.type.name === "item") adopt(tr, last, range.end, end);
  tr.step(new ReplaceAroundStep(range.start, end + 1, range.start, end, closingOf(range.parent), 1, true));
  return true;
}
