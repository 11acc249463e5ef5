import type { Node } from "@tiptap/pm/model";
import type { Transaction } from "@tiptap/pm/state";

export interface Match {
  from: number;
  to: number;
}

/** Where a text stands in a page, in order. A match may run across formatting, but not across blocks. */
export function findMatches(doc: Node, text: string, matchCase: boolean): Match[] {
  const matches: Match[] = [];
  if (!text) return matches;
  const pattern = new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), matchCase ? "gu" : "giu");
  doc.descendants((node, pos) => {
    if (!node.isTextblock) return true;
    // A field cannot hold a line break, so nothing matches the one that stands in for a mention or an image.
    for (const { 0: found, index } of node.textBetween(0, node.content.size, "", "\n").matchAll(pattern)) {
      matches.push({ from: pos + 1 + index, to: pos + 1 + index + found.length });
    }
    return false;
  });
  return matches;
}

function sharedLength(a: string[], b: string[]): number {
  const differing = a.findIndex((character, i) => character !== b[i]);
  return a.slice(0, differing < 0 ? a.length : differing).join("").length;
}

/** Changes only the characters that differ, so that the rest keep their own formatting. */
export function replaceMatch(tr: Transaction, { from, to }: Match, replacement: string): void {
  const found = tr.doc.textBetween(from, to);
  const head = sharedLength([...found], [...replacement]);
  const tail = sharedLength([...found.slice(head)].reverse(), [...replacement.slice(head)].reverse());
  const text = replacement.slice(head, replacement.length - tail);
  const marks = tr.doc.nodeAt(Math.min(from + head, to - 1))?.marks;
  tr.replaceWith(from + head, to - tail, text ? tr.doc.type.schema.text(text, marks) : []);
}
