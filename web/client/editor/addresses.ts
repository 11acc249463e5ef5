// Addresses on the web, as they are typed.
import { getMarkType } from "@tiptap/core";
import type { ResolvedPos } from "@tiptap/pm/model";
import type { Transaction } from "@tiptap/pm/state";

const longestLookBack = 2000;

/** The end of the line's text before `$pos`, in which each position is one character. */
export function typedBefore({ parent, parentOffset }: ResolvedPos): string {
  return parent.textBetween(Math.max(0, parentOffset - longestLookBack), parentOffset, "", "\ufffc");
}

export const inOpenCode = (before: string): boolean => before.split("`").length % 2 === 0;

// Chinese puts no space after an address, so its characters belong to one only where a name or a value begins.
const address = /(?<![\w@/.-])(?:https?:\/\/|www\.)(?:[!#-;=?-_a-~]|\p{sc=Latin}|(?<=[/=#])\p{L}+)+/gu;

function lastAddress(text: string) {
  const found = [...text.matchAll(address)].at(-1);
  return found && { written: found[0], at: found.index, after: text.slice(found.index + found[0].length) };
}

export const inAddress = (before: string): boolean => lastAddress(before)?.after === "";

/** Leaves the sentence its punctuation, and the address the brackets that it opened. */
function trimmed(written: string): string {
  const bare = written.replace(/[.,;:!?'*~\]]+$/, "");
  return bare.endsWith(")") && bare.split(")").length > bare.split("(").length ? trimmed(bare.slice(0, -1)) : bare;
}

/** Makes a link of the address in the word that ends at `pos`. */
export function linkAddress(tr: Transaction, pos: number): boolean {
  const $pos = tr.doc.resolve(pos);
  const { schema } = tr.doc.type;
  const link = getMarkType("link", schema);
  if (!$pos.parent.isTextblock || !$pos.parent.type.allowsMarkType(link)) return false;
  const before = typedBefore($pos);
  const found = lastAddress(before);
  if (!found || /[\s，。；！？、]/.test(found.after) || inOpenCode(before.slice(0, found.at))) return false;
  const words = trimmed(found.written);
  const from = pos - before.length + found.at;
  const to = from + words.length;
  if (!/^(https?:\/\/|www\.)./.test(words)) return false;
  if ([link, getMarkType("code", schema)].some((type) => tr.doc.rangeHasMark(from, to, type))) return false;
  tr.addMark(from, to, link.create({ href: words.replace(/^www\./, "https://$&") }));
  return true;
}
