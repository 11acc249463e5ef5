import { history, redo, undo } from "@tiptap/pm/history";
import { type Command, Plugin, PluginKey, type Transaction } from "@tiptap/pm/state";
import { Mapping } from "@tiptap/pm/transform";
import { locate } from "../sync/locate";
import { append, carry, type Range } from "../sync/ranges";
import { wordsOf } from "../sync/redo";
import { type Host, othersSteps } from "../sync/replica";

/** The ranges that others have written since the editor opened. */
const key = new PluginKey<Range[]>("others");

/** The parts of `theirs` that hold words and that a transaction removes. */
function removed(tr: Transaction, theirs: Range[]): Range[] {
  const { maps } = tr.mapping;
  const there = maps.reduce((ranges, map) => carry(ranges, map, false), theirs);
  const kept = maps.reduceRight((ranges, map) => carry(ranges, map.invert(), false), there);
  const gone: Range[] = [];
  let next = 0;
  for (let { from, to } of theirs) {
    for (let range = kept[next]; range && range.from < to; range = kept[++next]) {
      append(gone, from, range.from);
      from = range.to;
    }
    append(gone, from, to);
  }
  return gone.filter(({ from, to }) => wordsOf(tr.before.slice(from, to)) !== "");
}

/** The history can only take back a range whole. So others' words step out of it, unrecorded, and back in. */
function around(host: Host, ranges: Range[], command: Command): void {
  const out = host.state.tr.setMeta("addToHistory", false);
  for (const { from, to } of ranges.toReversed()) out.delete(from, to);
  host.dispatch(out);

  const mapping = new Mapping();
  command(host.state, (tr) => {
    mapping.appendMapping(tr.mapping);
    host.dispatch(tr.setMeta(key, "checked"));
  });

  const back = host.state.tr.setMeta("addToHistory", false);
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
  const guard = new Plugin<Range[]>({
    key,
    view(view) {
      host = view;
      return {};
    },
    state: {
      init: () => [],
      apply(tr, theirs) {
        const { from, to } = othersSteps(tr) ?? { from: 0, to: 0 };
        return tr.mapping.maps.reduce((ranges, map, i) => carry(ranges, map, from <= i && i < to), theirs);
      },
    },
    filterTransaction(tr, state) {
      const move: { redo: boolean } | undefined = tr.getMeta(own);
      const ranges = move && !tr.getMeta(key) ? removed(tr, key.getState(state) ?? []) : [];
      if (ranges.length > 0) queueMicrotask(() => around(host, ranges, move?.redo ? redo : undo));
      return ranges.length === 0;
    },
  });
  return [own, guard];
}
