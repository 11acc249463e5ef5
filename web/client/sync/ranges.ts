import type { Node } from "@tiptap/pm/model";
import type { StepMap } from "@tiptap/pm/transform";

export interface Range {
  from: number;
  to: number;
}

/** Adds a range behind the others, as part of the last if they touch. */
export function append(ranges: Range[], from: number, to: number): void {
  if (from >= to) return;
  const last = ranges.at(-1);
  if (last?.to === from) last.to = to;
  else ranges.push({ from, to });
}

/** The parts of ordered ranges that lie in none of `holes`. */
export function without(ranges: readonly Range[], holes: readonly Range[]): Range[] {
  const rest: Range[] = [];
  let next = 0;
  for (let { from, to } of ranges) {
    for (let hole = holes[next]; hole && hole.from < to; hole = holes[++next]) {
      append(rest, from, hole.from);
      from = Math.max(from, hole.to);
      if (hole.to > to) break;
    }
    append(rest, from, to);
  }
  return rest;
}

/** Where the content of ordered ranges stands after a step. What the step puts in counts only if `adding`. */
export function carry(ranges: readonly Range[], map: StepMap, adding: boolean): Range[] {
  const carried: Range[] = [];
  let [next, start, shift] = [0, 0, 0];
  const keepUpTo = (end: number) => {
    for (let range = ranges[next]; range && range.from < end; range = ranges[++next]) {
      append(carried, Math.max(range.from, start) + shift, Math.min(range.to, end) + shift);
      if (range.to > end) break;
    }
  };
  map.forEach((oldFrom, oldTo, newFrom, newTo) => {
    keepUpTo(oldFrom);
    if (adding) append(carried, newFrom, newTo);
    [start, shift] = [oldTo, newTo - oldTo];
  });
  keepUpTo(Number.POSITIVE_INFINITY);
  return carried;
}

/** The text of ranges, a line for each, with images, formulas and the like as their source. */
export function textIn(doc: Node, ranges: readonly Range[]): string {
  const source = (node: Node) => node.type.spec.toText?.({ node }) ?? node.attrs.src ?? "";
  return ranges.map(({ from, to }) => doc.textBetween(from, to, "\n", source)).join("\n");
}
