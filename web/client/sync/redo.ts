// Makes one unsent step again on a page that has changed under it.
import { Fragment, type Node, Slice } from "@tiptap/pm/model";
import { type Mappable, ReplaceAroundStep, ReplaceStep, type Step, type Transform } from "@tiptap/pm/transform";
import { locate } from "./locate";
import { append, type Range } from "./ranges";

// ProseMirror's own rebase uses these two, but its declarations leave them out.
declare module "prosemirror-transform" {
  interface Mapping {
    setMirror(undone: number, redone: number): void;
  }
  interface ReplaceStep {
    readonly structure: boolean;
  }
}

export const sliceOf = (step: Step): Slice =>
  step instanceof ReplaceStep || step instanceof ReplaceAroundStep ? step.slice : Slice.empty;

export const wordsOf = ({ content }: Slice): string => content.textBetween(0, content.size, "", "\ufffc");

const sameWords = (was: Node, from: number, to: number, now: Node, start: number, end: number) =>
  to - from === end - start && was.textBetween(from, to, "", "\ufffc") === now.textBetween(start, end, "", "\ufffc");

export const attempt = (tr: Transform, step: Step | null): boolean => step !== null && !tr.maybeStep(step).failed;

/** The parts of a range that are still as their author saw them, found by halving. */
function untouched(was: Node, from: number, to: number, now: Node, mapping: Mappable, parts: Range[] = []): Range[] {
  const [{ pos: start, deletedAfter }, { pos: end, deletedBefore }] = [
    mapping.mapResult(from, 1),
    mapping.mapResult(to, -1),
  ];
  if (start >= end && deletedAfter && deletedBefore) return parts;
  if (sameWords(was, from, to, now, start, end)) {
    append(parts, start, end);
  } else if (to - from > 1) {
    const middle = (from + to) >> 1;
    untouched(was, from, middle, now, mapping, parts);
    untouched(was, middle, to, now, mapping, parts);
  }
  return parts;
}

/** Removes the text and the whole blocks within ranges. A block that reaches out of them stays. */
function removeWithin(tr: Transform, ranges: Range[]): void {
  const cuts: Range[] = [];
  let done = 0;
  // Typing that followed a moved block takes its part of a range along, so the parts may be in any order.
  for (const range of ranges.toSorted((a, b) => a.from - b.from)) {
    const [from, to] = [Math.max(range.from, done), Math.max(range.to, done)];
    done = to;
    tr.doc.nodesBetween(from, to, (node, pos, parent, index) => {
      const end = pos + node.nodeSize;
      const isLeadOrCell = node.isTextblock && parent !== tr.doc && (index === 0 || !node.type.isInGroup("block"));
      const goes = node.isText || (from <= pos && end <= to && !isLeadOrCell);
      if (goes) append(cuts, Math.max(pos, from), Math.min(end, to));
      return !goes;
    });
  }
  for (const { from, to } of cuts.toReversed()) attempt(tr, new ReplaceStep(from, to, Slice.empty));
}

function put(tr: Transform, from: number, to: number, { slice, structure }: ReplaceStep): boolean {
  if (attempt(tr, new ReplaceStep(from, to, slice, structure))) return true;
  // The block may have become code, which takes no marks.
  const bare = Fragment.fromArray(slice.content.content.map((node) => node.mark([])));
  return slice.content.firstChild?.isInline === true && attempt(tr, new ReplaceStep(from, to, new Slice(bare, 0, 0)));
}

function redoReplace(tr: Transform, step: ReplaceStep, was: Node, mapping: Mappable): boolean {
  const [start, end] = [mapping.mapResult(step.from, 1), mapping.mapResult(step.to, -1)];
  let [from, to] = [start.pos, Math.max(start.pos, end.pos)];
  const $from = was.resolve(step.from);
  if (step.from === step.to && !end.deletedAcross) {
    // Typing that follows earlier typing goes wherever that went.
    from = to = start.deletedAcross ? end.pos : start.pos;
  } else if (start.deletedAcross) {
    const found = locate($from, tr.doc, start.pos);
    if (found === null && end.deletedAcross) return false;
    if (found !== null) [from, to] = [found, Math.min(found + step.to - step.from, tr.doc.content.size)];
  } else if (end.deletedAcross && $from.sameParent(was.resolve(step.to))) {
    to = Math.min(from + step.to - step.from, tr.doc.content.size);
  }
  if (sameWords(was, step.from, step.to, tr.doc, from, to)) return put(tr, from, to, step);

  const before = tr.steps.length;
  removeWithin(tr, untouched(was, step.from, step.to, tr.doc, mapping));
  from = tr.mapping.slice(before).map(from);
  return step.slice.size > 0 && put(tr, from, from, step);
}

/**
 * Adds to `tr` what is left of a step that was made on `was`. It removes nothing that its author has
 * not seen. Returns whether the step's own content went in, which is then the last step of `tr`.
 */
export function redo(tr: Transform, step: Step, inverted: Step, was: Node, mapping: Mappable): boolean {
  if (step instanceof ReplaceStep) return redoReplace(tr, step, was, mapping);
  const mapped = step.map(mapping);
  if (!mapped || mapped.apply(tr.doc).failed) return false;
  return wordsOf(sliceOf(mapped.invert(tr.doc))) === wordsOf(sliceOf(inverted)) && attempt(tr, mapped);
}
