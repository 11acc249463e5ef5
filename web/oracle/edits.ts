// Random edits, made through the methods that the editor's commands use.
import type { Node } from "@tiptap/pm/model";
import {
  AddMarkStep,
  findWrapping,
  joinPoint,
  liftTarget,
  RemoveMarkStep,
  type Step,
  Transform,
} from "@tiptap/pm/transform";
import { schema } from "../client/schema";
import { isWrapper } from "../client/schema/wrappers";
import { attempt } from "./damage";
import * as make from "./pages";
import { below, between, oneIn, pick } from "./random";

type Edit = (tr: Transform, from: number, to: number) => unknown;

const blockRange = (tr: Transform, from: number, to: number) => tr.doc.resolve(from).blockRange(tr.doc.resolve(to));

function foreignSlice() {
  const source = make.page();
  return source.slice(...make.range(source), oneIn(2));
}

/** The first node from `pos` on that is not text. */
function withNode(tr: Transform, pos: number, edit: (node: Node, pos: number) => unknown): void {
  for (; pos < tr.doc.content.size; pos++) {
    const node = tr.doc.nodeAt(pos);
    if (node && !node.isText) return void edit(node, pos);
  }
}

const edits: Edit[] = [
  (tr, from) => tr.insert(from, schema.text(make.text())),
  (tr, from, to) => tr.replaceWith(from, to, make.inline()),
  (tr, from) => tr.insert(from, make.block(1)),
  (tr, from, to) => tr.delete(from, to),
  (tr, from, to) => tr.deleteRange(from, to),
  (tr, from, to) => tr.replace(from, to, foreignSlice()),
  (tr, from, to) => tr.replaceRange(from, to, foreignSlice()),
  (tr, from) => tr.split(from, between(1, 2)),
  (tr, from) => tr.join(joinPoint(tr.doc, from, pick([-1, 1])) ?? from),
  (tr, from, to) => {
    const range = blockRange(tr, from, to);
    const target = range && liftTarget(range);
    if (range && target !== null) tr.lift(range, target);
  },
  (tr, from, to) => {
    const range = blockRange(tr, from, to);
    const type = pick(make.nodeTypes.filter(isWrapper));
    const wrapping = range && findWrapping(range, type, make.attrs(type));
    if (range && wrapping) tr.wrap(range, wrapping);
  },
  (tr, from, to) => {
    const type = pick(make.nodeTypes.filter((candidate) => candidate.isTextblock));
    tr.setBlockType(from, to, type, make.attrs(type));
  },
  (tr, from) => withNode(tr, from, (node, pos) => tr.setNodeMarkup(pos, null, make.attrs(node.type))),
  (tr, from) =>
    withNode(tr, from, (node, pos) => {
      const [name, spec] = pick(Object.entries(node.type.spec.attrs ?? {}));
      tr.setNodeAttribute(pos, name, make.value(name, spec));
    }),
  (tr, from, to) => tr.addMark(from, to, make.mark()),
  (tr, from, to) => tr.removeMark(from, to, oneIn(2) ? null : make.mark().type),
  (tr, from) => withNode(tr, from, (_, pos) => tr.addNodeMark(pos, make.mark())),
  (tr, from) => withNode(tr, from, (node, pos) => tr.removeNodeMark(pos, pick(node.marks))),
  // Ctrl+Z, where the step covers text that was formatted in several ways: its inverse is a markSet.
  (tr, from, to) => {
    const step = new (pick([AddMarkStep, RemoveMarkStep]))(from, oneIn(2) ? to : tr.doc.content.size, make.mark());
    const inverse = step.invert(tr.doc);
    tr.step(step).step(inverse);
  },
];

/** Takes a block out and puts it in elsewhere, as a drag does. */
export function moveBlock(tr: Transform): void {
  const $pos = tr.doc.resolve(make.position(tr.doc));
  const depth = 1 + below($pos.depth);
  if ($pos.depth === 0 || !$pos.node(depth).type.isInGroup("block") || $pos.node(depth - 1).childCount < 2) return;
  if (depth > 1 && $pos.index(depth - 1) === 0) return;
  tr.delete($pos.before(depth), $pos.after(depth));
  const $target = tr.doc.resolve(make.position(tr.doc));
  tr.insert($target.depth > 0 ? $target.after(1) : $target.pos, $pos.node(depth));
}

/** The steps of one edit that applies. With `near`, edits crowd around one position, and so collide. */
export function edit(page: Node, near?: number): Step[] {
  for (;;) {
    const tr = new Transform(page);
    try {
      pick(edits)(tr, ...make.range(page, near));
      if (tr.docChanged && tr.steps.every((step, i) => attempt(step.toJSON(), tr.docs[i] as Node))) return tr.steps;
    } catch {
      // The edit does not fit there; try another.
    }
  }
}
