// The server refuses the same things, but only after the editor has shown them, and with whatever was typed next.

import type { Node } from "@tiptap/pm/model";
import type { Transaction } from "@tiptap/pm/state";
import { t } from "../../words";

const MiB = 2 ** 20;
// A socket frame holds 8 MiB. The rest is for its envelope, and for typing that is sent along.
const mostBytes = 8 * MiB - 64 * 1024;
// HTML is mostly markup that is dropped, and images that are uploaded apart.
const mostHTML = 64 * MiB;
// As blocks, this many lines are more than a frame holds, and it would take long to find that out.
const mostLines = 100_000;
const mostDepth = 100;
const mostPositions = 16 * MiB;

const tooLarge = t("One paste holds at most 8 MiB, formatting included. Paste it in parts.");

const bytesOf = (text: string) => new TextEncoder().encode(text).length;

/** What is too much about a clipboard, as far as can be told before reading it. */
export function excessOfClipboard(data: DataTransfer, intoCode: boolean): string | undefined {
  const text = data.getData("text/plain");
  if (text.length > mostBytes || bytesOf(text) > mostBytes) return tooLarge;
  if (!intoCode && text.split(/[\r\n]+/, mostLines + 1).length > mostLines) {
    return t("One paste holds at most 100,000 lines, unless it goes into a code block. Paste it in parts.");
  }
  if (data.getData("text/html").length > mostHTML)
    return t("One paste holds at most 64 MiB of HTML. Paste it in parts.");
  return undefined;
}

function depthOf(node: Node): number {
  return node.children.reduce((deepest, child) => Math.max(deepest, 1 + depthOf(child)), 0);
}

export function excessOfPaste({ doc, steps }: Transaction): string | undefined {
  if (doc.content.size > mostPositions) return t("A page holds at most 16 million characters. Use another page.");
  if (depthOf(doc) > mostDepth) return t("A page nests at most %d levels deep.", mostDepth);
  return bytesOf(JSON.stringify(steps)) > mostBytes ? tooLarge : undefined;
}
