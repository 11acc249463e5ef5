import type { Node } from "@tiptap/pm/model";
import { Mapping, ReplaceStep, type Step } from "@tiptap/pm/transform";

interface Range {
  from: number;
  to: number;
}

/** Where the content that `steps` inserted stands after the last of them. */
function insertedRanges(steps: readonly Step[]): Range[] {
  const mapping = new Mapping(steps.map((step) => step.getMap()));
  return steps.flatMap((step, i) => {
    if (!(step instanceof ReplaceStep)) return [];
    const later = mapping.slice(i + 1);
    const range = { from: later.map(step.from, 1), to: later.map(step.from + step.slice.size, -1) };
    return range.from < range.to ? [range] : [];
  });
}

function joined(ranges: Range[]): Range[] {
  const result: Range[] = [];
  for (const range of ranges.toSorted((a, b) => a.from - b.from)) {
    const last = result.at(-1);
    if (last && range.from <= last.to) last.to = Math.max(last.to, range.to);
    else result.push({ ...range });
  }
  return result;
}

/** The text that `steps` put into `doc`. Given a rebase, only the part that the rebase drops. */
export function typedText(doc: Node, steps: readonly Step[], rebase?: Mapping): string {
  const isGone = ({ from, to }: Range) => !rebase || rebase.map(from, 1) >= rebase.map(to, -1);
  const text = joined(insertedRanges(steps).filter(isGone))
    .map(({ from, to }) => doc.textBetween(from, to, "\n", (node) => node.type.spec.toText?.({ node }) ?? ""))
    .join("\n");
  return text.trim() ? text : "";
}
