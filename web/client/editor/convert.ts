import { getMarkType, getNodeType } from "@tiptap/core";
import type { Attrs, Node, ResolvedPos } from "@tiptap/pm/model";
import { NodeSelection, type Selection, type Transaction } from "@tiptap/pm/state";
import { metaOf } from "../schema/meta";
import { isWrapper } from "../schema/wrappers";
import { freshMeta, type Placed } from "./ids";
import { inLead, insertAndEnter, itemAttrs, retype, wrap } from "./outline";
import { BlockSelection, blocksIn, blocksOf, isTable, metaHolder } from "./selection";

/** A type of block that holds text: a node's name, and the attributes that tell it from others of that node. */
export interface Shape {
  type: string;
  attrs?: Attrs;
}

/** Whether the text at `$pos` has that shape. A to-do is one whatever its list and its tick. */
export function hasShape($pos: ResolvedPos, { type, attrs = {} }: Shape): boolean {
  const block = inLead($pos) ? $pos.node(-1) : $pos.parent;
  if (block.type.name !== type) return false;
  if (type !== "item") return Object.entries(attrs).every(([name, value]) => block.attrs[name] === value);
  if (attrs.checked !== null) return block.attrs.checked !== null;
  return block.attrs.checked === null && block.attrs.kind === attrs.kind;
}

/** The start of each text that a change of type applies to: selected blocks' own, or every line that is touched. */
export function selectedTexts(selection: Selection): number[] {
  const range = blocksOf(selection);
  if (!range) return [];
  if (selection instanceof BlockSelection) {
    const holders = blocksIn(range).map(metaHolder);
    return holders.filter(({ node }) => node.isTextblock).map(({ pos }) => pos + 1);
  }
  const starts: number[] = [];
  selection.$from.doc.nodesBetween(selection.from, Math.min(selection.to, range.end), (node, pos) => {
    if (node.isTextblock) starts.push(pos + 1);
    return isWrapper(node.type);
  });
  return starts;
}

/** The table, image, embed or divider that is selected, if it is alone. */
export function selectedFigure(selection: Selection): Placed | undefined {
  const range = selection instanceof BlockSelection || selection instanceof NodeSelection ? blocksOf(selection) : null;
  const [only, other] = range ? blocksIn(range) : [];
  return only && !other && (only.node.isLeaf || isTable(only.node)) ? only : undefined;
}

/** What a figure says, as paragraphs: a table's rows, or a link to what it showed. */
function asParagraphs(figure: Node): Node[] {
  const { schema, name } = figure.type;
  const line = (block: Node, content: Node[]) => schema.node("paragraph", metaOf(block), content);
  const link = (text: string, href: string) =>
    href ? [schema.text(text || href, [getMarkType("link", schema).create({ href })])] : [];
  const { src, alt, target, label } = figure.attrs;
  if (name === "image") return [line(figure, link(alt, src))];
  if (name === "embed") {
    const isAddress = /^(https?:|\/)/.test(target);
    return [line(figure, isAddress ? link(label, target) : [schema.node("wikiLink", { target, label })])];
  }
  if (!isTable(figure)) return [line(figure, [])];
  const cellsOf = (row: Node) => row.children.flatMap((cell) => [schema.text(" | "), ...cell.children]).slice(1);
  return figure.children.map((row) => line(row, cellsOf(row)));
}

/** Changes the type of the selected blocks. Each keeps its id, its metadata and its text. */
export function convert(tr: Transaction, shape: Shape): boolean {
  const figure = selectedFigure(tr.selection);
  if (figure) {
    const end = figure.pos + figure.node.nodeSize;
    tr.replaceWith(figure.pos, end, asParagraphs(figure.node));
    tr.setSelection(BlockSelection.between(tr.doc, figure.pos, end + tr.doc.content.size - tr.before.content.size));
  }
  const starts = selectedTexts(tr.selection);
  if (starts[0] === undefined) return false;
  const { schema } = tr.doc.type;
  const type = getNodeType(shape.type, schema);
  const list = shape.type === "item" ? itemAttrs(tr.doc.resolve(starts[0]), shape.attrs?.kind) : {};
  // Last first, so that changing one does not move the next.
  for (const start of starts.reverse()) {
    const $start = tr.doc.resolve(start);
    if (hasShape($start, shape)) continue;
    if (isWrapper(type)) {
      if ($start.parent.type.name !== "paragraph") retype(tr, $start, getNodeType("paragraph", schema));
      wrap(tr, tr.doc.resolve(start), type, { ...list, ...shape.attrs });
    } else {
      retype(tr, $start, type, shape.attrs);
    }
  }
  return true;
}

/** Where a block goes that is to follow the text at `$pos`. It stays within a quote, and follows a list item. */
export function placeAfter($pos: ResolvedPos): number {
  return $pos.after(inLead($pos) && $pos.node(-1).type.name === "item" ? -1 : $pos.depth);
}

/** Puts a block in the place of the empty line at the cursor, or else after that line. */
export function insertBlock(tr: Transaction, block: Node): boolean {
  const { $from } = tr.selection;
  const isEmptyLine = $from.parent.type.name === "paragraph" && $from.parent.content.size === 0 && !inLead($from);
  const pos = isEmptyLine ? $from.before() : placeAfter($from);
  const made = block.type.create({ ...block.attrs, ...freshMeta() }, block.content);
  // The cursor cannot go into a divider, so it keeps its empty line or gets one.
  if (block.isLeaf) {
    tr.insert(pos, made);
    if (!isEmptyLine) insertAndEnter(tr, pos + made.nodeSize);
    return true;
  }
  insertAndEnter(tr, pos, made);
  if (isEmptyLine) tr.delete(pos + made.nodeSize, pos + made.nodeSize + $from.parent.nodeSize);
  return true;
}
