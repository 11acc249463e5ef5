import type { Node } from "@tiptap/pm/model";
import { Mapping, ReplaceStep, type Step, Transform } from "@tiptap/pm/transform";
import { carry, type Range, textIn } from "./ranges";
import { attempt, redo, sliceOf, wordsOf } from "./redo";

/** A step that the server has not confirmed. The steps of one edit share a `seq`, which no rebase changes. */
export interface Pending {
  seq: number;
  step: Step;
  inverted: Step;
}

export interface Rebased {
  pending: Pending[];
  /** Typing that has no place any more. */
  lost: string;
  /** Whether each new step mirrors an old one, which the history needs to keep them as its own. */
  mirrored: boolean;
}

/** The blocks that steps put in whole. One that is cut open at a slice's edge only joins a block of the page. */
function idsIn(steps: Step[]): Set<string> {
  const ids = new Set<string>();
  for (const step of steps) {
    const { content, openStart, openEnd } = sliceOf(step);
    content.descendants((node, pos) => {
      const isWhole = pos >= openStart && pos + node.nodeSize <= content.size - openEnd;
      if (isWhole && node.attrs.id) ids.add(node.attrs.id);
      return !node.isTextblock;
    });
  }
  return ids;
}

/** Whether an edit takes blocks out and puts copies of them in, as a move does. */
function copiesBlocks(edit: Pending[]): boolean {
  const removed = idsIn(edit.map(({ inverted }) => inverted));
  return removed.size > 0 && [...idsIn(edit.map(({ step }) => step))].some((id) => removed.has(id));
}

/** Whether an edit takes words out in one step and puts them in with another. */
function carriesWords(edit: Pending[]): boolean {
  if (edit.length === 1) return false;
  const removedBy = new Map(edit.map(({ inverted }, i) => [wordsOf(sliceOf(inverted)), i]));
  removedBy.delete("");
  return edit.some(({ step }, i) => (removedBy.get(wordsOf(sliceOf(step))) ?? i) !== i);
}

/** Half a move would lose what it moves, and a move of something that has changed would bring back its old form. */
function fits(edit: Pending[], doc: Node, outer: Mapping): boolean {
  const blocks = copiesBlocks(edit);
  if (!blocks && !carriesWords(edit)) return true;
  const trial = new Transform(doc);
  const mapping = new Mapping(edit.map(({ inverted }) => inverted.getMap()).reverse());
  mapping.appendMapping(outer);
  return edit.every(({ step, inverted }, i) => {
    const [before, mapped] = [trial.doc, step.map(mapping.slice(edit.length - i))];
    if (!mapped || !attempt(trial, mapped)) return false;
    mapping.appendMap(mapped.getMap(), edit.length - i - 1);
    const [now, was] = [sliceOf(mapped.invert(before)), sliceOf(inverted)];
    return blocks ? now.eq(was) : wordsOf(now) === wordsOf(was);
  });
}

const endOf = (step?: Step) =>
  step instanceof ReplaceStep && step.from === step.to && step.slice.size > 0 ? step.from + step.slice.size : null;

/**
 * Takes the pending steps back, applies the server's, and makes the pending ones again. The first
 * `settled` of them are not made again, because the server's steps are what became of them.
 */
export function rebase(tr: Transform, all: readonly Pending[], over: readonly Step[], settled = 0): Rebased {
  for (const { inverted } of all.toReversed()) tr.step(inverted);
  const docBefore = (i: number) => tr.docs[all.length - i] ?? tr.doc;
  const mirror = (i: number) => tr.mapping.setMirror(all.length - i - 1, tr.steps.length - 1);
  for (const [i, step] of over.entries()) {
    tr.step(step);
    const own = over.length === settled && all[i]?.step;
    if (own && own.constructor === step.constructor && sliceOf(own).eq(sliceOf(step))) mirror(i);
  }

  const pending: Pending[] = [];
  const lost: string[] = [];
  let dropped: Range[] = [];
  let mirrored = settled === 0;
  let follows = false;
  for (let i = settled, end = i; i < all.length; ) {
    while (all[end]?.seq === all[i]?.seq) end++;
    const edit = all.slice(i, end);
    const left = !fits(edit, tr.doc, tr.mapping.slice(all.length - i));
    const moved = left ? edit.map(({ inverted }) => wordsOf(sliceOf(inverted))).join("") : "";
    if (left) lost.push(textIn(docBefore(i), dropped.splice(0)));
    for (const { seq, step, inverted } of edit) {
      const start = tr.steps.length;
      // Mapping costs the number of steps, and the next key of a run needs none.
      const run: boolean = follows && endOf(step) !== null && endOf(all[i - 1]?.step) === (step as ReplaceStep).from;
      const at: number | null = run ? endOf(tr.steps.at(-1)) : null;
      follows =
        !left &&
        ((at !== null && attempt(tr, new ReplaceStep(at, at, sliceOf(step), (step as ReplaceStep).structure))) ||
          redo(tr, step, inverted, docBefore(i), tr.mapping.slice(all.length - i)));
      if (follows) mirror(i);
      mirrored &&= tr.steps.length - start === Number(follows);
      for (const [n, made] of tr.steps.slice(start).entries()) {
        pending.push({ seq, step: made, inverted: made.invert(tr.docs[start + n] as Node) });
      }
      dropped = carry(dropped, step.getMap(), !follows && !moved.includes(wordsOf(sliceOf(step))));
      i++;
    }
  }
  lost.push(textIn(tr.before, dropped));
  return { pending, lost: lost.filter((text) => text.trim()).join("\n"), mirrored };
}
