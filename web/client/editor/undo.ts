import { history, redo, undo } from "@tiptap/pm/history";
import type { Node } from "@tiptap/pm/model";
import { type Command, Plugin, PluginKey, type Transaction } from "@tiptap/pm/state";
import { Mapping, type Step } from "@tiptap/pm/transform";
import { locate } from "../sync/locate";
import { append, carry, type Range, without } from "../sync/ranges";
import { sliceOf, wordsOf } from "../sync/redo";
import { type Host, isRemote, othersSteps } from "../sync/replica";

/** What an undo must not make vanish. */
interface Protected {
  /** What others have written since the editor opened. */
  theirs: Range[];
  /** Blocks that were moved here. Undo takes them out, and may find no place to put them back. */
  moved: Range[];
}

const key = new PluginKey<Protected>("protected");

function movesBlocks(tr: Transaction, step: Step): boolean {
  const slice = sliceOf(step);
  if (!slice.content.firstChild?.isBlock || !wordsOf(slice)) return false;
  return tr.steps.some((other, i) => wordsOf(sliceOf(other.invert(tr.docs[i] as Node))).includes(wordsOf(slice)));
}

/** The parts of `theirs` that hold words and that a transaction removes. */
function removed(tr: Transaction, theirs: Range[]): Range[] {
  const { maps } = tr.mapping;
  const there = maps.reduce((ranges, map) => carry(ranges, map, false), theirs);
  const kept = maps.reduceRight((ranges, map) => carry(ranges, map.invert(), false), there);
  return without(theirs, kept).filter(({ from, to }) => wordsOf(tr.before.slice(from, to)) !== "");
}

function endangered(tr: Transaction, { theirs, moved }: Protected): Range[] {
  const putIn = tr.steps.map((step) => wordsOf(sliceOf(step))).join("");
  const others = removed(tr, theirs);
  const stranded = without(removed(tr, moved), theirs).filter(
    ({ from, to }) => !putIn.includes(wordsOf(tr.before.slice(from, to))),
  );
  const ranges: Range[] = [];
  for (const { from, to } of [...others, ...stranded].sort((a, b) => a.from - b.from)) append(ranges, from, to);
  return ranges;
}

/**
 * The history can only take back a range whole. So others' words step out of it, unrecorded, and back in.
 * The three are one edit, so that no rebase keeps the first and drops the last.
 */
function around(host: Host, ranges: Range[], command: Command): void {
  const out = host.state.tr.setMeta("addToHistory", false);
  for (const { from, to } of ranges.toReversed()) out.delete(from, to);
  host.dispatch(out);

  const mapping = new Mapping();
  command(host.state, (tr) => {
    mapping.appendMapping(tr.mapping);
    host.dispatch(tr.setMeta(key, "checked").setMeta("sameEdit", out.docChanged));
  });

  const back = host.state.tr.setMeta("addToHistory", false).setMeta("sameEdit", out.docChanged);
  for (const { from, to } of ranges) {
    const $was = out.doc.resolve(out.mapping.map(from, -1));
    const { pos, deletedAcross } = mapping.mapResult($was.pos);
    const near = Math.min(pos, back.before.content.size);
    const place = back.mapping.map((deletedAcross ? locate($was, back.before, near) : null) ?? near);
    back.replace(place, place, out.before.slice(from, to));
  }
  host.dispatch(back.setMeta("others", { from: 0, to: back.steps.length }));
}

/** Undo and redo of one's own typing, which never take with them what others typed inside it. */
export function ownHistory(): Plugin[] {
  const own = history();
  let host: Host;
  const guard = new Plugin<Protected>({
    key,
    view(view) {
      host = view;
      return {};
    },
    state: {
      init: () => ({ theirs: [], moved: [] }),
      apply(tr, { theirs, moved }) {
        const { from, to } = othersSteps(tr) ?? { from: 0, to: 0 };
        const undoable = tr.getMeta("addToHistory") !== false && tr.getMeta(own)?.redo !== false;
        for (const [i, step] of tr.steps.entries()) {
          theirs = carry(theirs, step.getMap(), from <= i && i < to);
        }
        // A rebase takes an unsent move back and makes it again, which mapping follows and carrying does not.
        if (isRemote(tr))
          moved = moved
            .map((range) => ({ from: tr.mapping.map(range.from, 1), to: tr.mapping.map(range.to, -1) }))
            .filter(({ from, to }) => from < to);
        else for (const step of tr.steps) moved = carry(moved, step.getMap(), undoable && movesBlocks(tr, step));
        return { theirs, moved };
      },
    },
    filterTransaction(tr, state) {
      const move: { redo: boolean } | undefined = tr.getMeta(own);
      const known = key.getState(state);
      const ranges = move && known && !tr.getMeta(key) ? endangered(tr, known) : [];
      if (ranges.length > 0) queueMicrotask(() => around(host, ranges, move?.redo ? redo : undo));
      return ranges.length === 0;
    },
  });
  return [own, guard];
}
