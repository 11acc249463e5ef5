// Puts pasted content into the outline. Text joins the text at the cursor; all else stands whole, between blocks.
import { closeHistory } from "@tiptap/pm/history";
import { Fragment, type Node, Slice } from "@tiptap/pm/model";
import { AllSelection, Selection, TextSelection, type Transaction } from "@tiptap/pm/state";
import type { EditorView } from "@tiptap/pm/view";
import type { Range } from "../../blocks/held";
import { hasMeta, metaOf } from "../../schema/meta";
import { freshMeta, newID } from "../ids";
import { inLead, insertAndEnter } from "../outline";
import { inCell } from "../tables";
import { pasteInCells, standalone } from "./cells";

const cuts = new WeakMap<EditorView, Set<string>>();

/** Blocks that were cut keep their ids, and so their comments, when they are first pasted on the same page. */
export function noteCut(view: EditorView, ids: string[]): void {
  cuts.set(view, new Set(ids));
}

const is = (node: Node | null | undefined, name: string) => node?.type.name === name;

/** A paragraph that is only one unlinked image is an image block. */
function asImage(node: Node): Node {
  const only = is(node, "paragraph") && node.childCount === 1 ? node.child(0) : null;
  if (!only || !is(only, "inlineImage") || only.marks.length > 0) return node;
  return node.type.schema.node("image", { ...metaOf(node), ...only.attrs });
}

/** Makes each block valid on its own, and gives it a new id unless `kept` has its own, which is then used up. */
function renewed(nodes: readonly Node[], kept: Set<string>): Node[] {
  return nodes.flatMap((node) => {
    if (node.isInline) return node;
    const attrs = hasMeta(node.type) && !kept.delete(node.attrs.id) ? { ...node.attrs, id: newID() } : node.attrs;
    return node.type.createAndFill(attrs, renewed(node.children, kept)) ?? [];
  });
}

/** Of the blocks that were cut, those whose text has left the page. Where one left its empty shell, that is noted. */
function moving(view: EditorView): { ids: Set<string>; shells: Map<string, number> } {
  const ids = new Set(cuts.get(view));
  const shells = new Map<string, number>();
  if (ids.size === 0) return { ids, shells };
  view.state.doc.descendants(({ attrs: { id }, isTextblock, childCount }, pos) => {
    if (ids.has(id) && isTextblock && childCount === 0) shells.set(id, pos);
    else ids.delete(id);
    return !isTextblock;
  });
  return { ids, shells };
}

function withoutFrontMatter(node: Node): Node {
  if (!is(node, "frontMatter")) return node;
  return node.type.schema.node("codeBlock", { ...metaOf(node), language: "yaml" }, node.content);
}

/** Replaces a range between blocks, and leaves the cursor in text at the end of what is new. */
function putBetween(tr: Transaction, from: number, to: number, blocks: Node[]): void {
  const mayOpen = from === 0 && !is(tr.doc.nodeAt(to), "frontMatter");
  const content = Fragment.from(blocks.map((block, i) => (i === 0 && mayOpen ? block : withoutFrontMatter(block))));
  const $end = tr.replaceWith(from, to, content).doc.resolve(from + content.size);
  if (!content.lastChild?.isLeaf) tr.setSelection(Selection.near($end, -1));
  else if (is($end.nodeAfter, "paragraph")) tr.setSelection(Selection.near($end));
  else insertAndEnter(tr, $end.pos);
}

/** Puts blocks at the cursor, which is in text. `joins` tells which of the outer two may merge with that text. */
function putInText(tr: Transaction, all: Node[], joins: (block: Node | undefined) => boolean): void {
  let blocks = all;
  let { $from: $at } = tr.selection;
  const item = inLead($at) && is($at.node(-1), "item") ? $at.node(-1) : null;
  const empty = $at.parent.childCount === 0;
  const lines = item !== null && blocks.every((block) => is(block, "paragraph"));
  const joinsFirst = joins(blocks[0]) && ($at.parentOffset > 0 || (empty && !is($at.parent, "paragraph")));
  if (joinsFirst) {
    const text = blocks[0]?.content ?? Fragment.empty;
    $at = tr.insert($at.pos, text).doc.resolve($at.pos + text.size);
    blocks = blocks.slice(1);
    if (blocks.length === 0) return;
  }
  if (item && lines) {
    blocks = blocks.map((line) =>
      item.type.create({ ...item.attrs, checked: item.attrs.checked === null ? null : false }, line),
    );
  }

  const vacant = empty && !joinsFirst && is($at.parent, "paragraph");
  const atStart = $at.parentOffset === 0 && !empty;
  if (item && (is(blocks[0], "item") || (vacant && item.childCount === 1))) {
    const [before, after] = [$at.before(-1), $at.after(-1)];
    const replaces = vacant && item.childCount === 1;
    putBetween(tr, replaces || atStart ? before : after, atStart ? before : after, blocks);
  } else if (vacant && (!inLead($at) || is(blocks[0], "paragraph"))) {
    putBetween(tr, $at.before(), $at.after(), blocks);
  } else if (atStart) {
    const before = $at.before(inLead($at) ? -1 : undefined);
    putBetween(tr, before, before, blocks);
  } else if ($at.pos === $at.end()) {
    putBetween(tr, $at.after(), $at.after(), blocks);
  } else {
    const last = joins(blocks.at(-1)) ? blocks.at(-1) : undefined;
    tr.split($at.pos, 1, [{ type: $at.parent.type, attrs: { ...$at.parent.attrs, id: newID() } }]);
    tr.insert($at.pos + 2, last?.content ?? []);
    tr.setSelection(TextSelection.create(tr.doc, $at.pos + 2 + (last?.content.size ?? 0)));
    tr.insert($at.pos + 1, (last ? blocks.slice(0, -1) : blocks).map(withoutFrontMatter));
  }
}

function put(view: EditorView, tr: Transaction, slice: Slice): void {
  const { ids, shells } = moving(view);
  const unused = new Set(ids);
  const nodes = standalone(slice).map(asImage);
  // A triple click reaches into the next block, and plain text often ends in a line break.
  const grazed = nodes.length > 1 && slice.openEnd > 0 && nodes.at(-1)?.content.size === 0 && !nodes.at(-1)?.isLeaf;
  const blocks = renewed(grazed ? nodes.slice(0, -1) : nodes, unused);
  const [first] = blocks;
  if (!first) return;
  const { $from, $to, from, to } = tr.selection;
  const inText = $from.parent.isTextblock && $to.parent.isTextblock;
  const fills = $from.parentOffset === 0 && $to.pos === $to.end();
  const standsWhole = ids.has(first.attrs.id) ? fills || grazed : fills && !is(first, "paragraph") && !inLead($from);
  const isLines = first.type.spec.code && first.textContent.includes("\n");
  if (first.isInline) {
    tr.replaceSelection(new Slice(Fragment.from(blocks), 0, 0));
    return;
  }
  if (inText && blocks.length === 1 && first.isTextblock && slice.openStart > 0 && !standsWhole && !isLines) {
    tr.replaceSelection(new Slice(first.content, 0, 0));
    return;
  }

  for (const [id, pos] of shells)
    if (!unused.has(id)) tr.setNodeMarkup(pos, null, { ...tr.doc.nodeAt(pos)?.attrs, ...freshMeta() });
  if (inText) {
    tr.delete(from, to).setSelection(TextSelection.near(tr.doc.resolve(from)));
    putInText(
      tr,
      blocks,
      (block) => is(block, "paragraph") && slice.openStart + slice.openEnd > 0 && !ids.has(block?.attrs.id),
    );
  } else if (tr.selection instanceof AllSelection) {
    putBetween(tr, from, to, blocks);
  } else {
    tr.replaceSelection(new Slice(Fragment.from(blocks.map(withoutFrontMatter)), 0, 0));
  }
}

/** Pastes over a range. If the selection has moved on since, it stays where it is. */
export function place(view: EditorView, slice: Slice, { from, to }: Range): void {
  if (slice.content.size === 0) return;
  const { selection, doc } = view.state;
  const tr = closeHistory(view.state.tr).setMeta("paste", true).setMeta("uiEvent", "paste");
  const movedOn = selection.from !== from || selection.to !== to;
  if (movedOn) tr.setSelection(TextSelection.between(doc.resolve(from), doc.resolve(to)));
  if (inCell(tr.selection.$from)) pasteInCells(tr, slice);
  else put(view, tr, slice);
  if (movedOn) tr.setSelection(selection.map(tr.doc, tr.mapping));
  view.dispatch(movedOn ? tr : tr.scrollIntoView());
  if (view.state.doc !== doc) cuts.delete(view);
}
