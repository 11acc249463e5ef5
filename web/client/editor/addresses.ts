// Addresses on the web, as they are typed or pasted.
import { getMarkType } from "@tiptap/core";
import type { Mark, Node, ResolvedPos, Schema } from "@tiptap/pm/model";
import type { Transaction } from "@tiptap/pm/state";

const longestLookBack = 2000;

/** The end of the line's text before `$pos`, in which each position is one character. */
export function typedBefore({ parent, parentOffset }: ResolvedPos): string {
  return parent.textBetween(Math.max(0, parentOffset - longestLookBack), parentOffset, "", "\ufffc");
}

export const inOpenCode = (before: string): boolean => before.split("`").length % 2 === 0;

// Chinese puts no space after an address, so its characters belong to one only where a name or a value begins.
const address = /(?<![\w@/.-])(?:https?:\/\/|www\.)(?:[!#-;=?-_a-~]|\p{sc=Latin}|(?<=[/=#])\p{L}+){1,2000}/gu;

const lastAddress = (text: string) => [...text.matchAll(address)].at(-1);
const textAfter = ({ 0: written, index, input }: RegExpExecArray) => input.slice(index + written.length);

export function inAddress(before: string): boolean {
  const found = lastAddress(before);
  return found !== undefined && textAfter(found) === "";
}

/** Leaves the sentence its punctuation, and the address the brackets that it opened. */
function lengthOf(written: string): number {
  let [end, unopened] = [written.length, written.split(")").length - written.split("(").length];
  while (".,;:!?'*~]".includes(written.charAt(end - 1)) || (written[end - 1] === ")" && unopened-- > 0)) end--;
  return end;
}

/** The link for an address that was found, and how much of it that covers. */
function linkFor(schema: Schema, written: string): { mark: Mark; length: number } | undefined {
  const words = written.slice(0, lengthOf(written));
  if (!/^(https?:\/\/|www\.)./.test(words)) return undefined;
  return { mark: schema.mark("link", { href: words.replace(/^www\./, "https://$&") }), length: words.length };
}

/** Makes a link of the address in the word that ends at `pos`. */
export function linkAddress(tr: Transaction, pos: number): boolean {
  const $pos = tr.doc.resolve(pos);
  const { schema } = tr.doc.type;
  const before = $pos.parent.isTextblock && !$pos.parent.type.spec.code ? typedBefore($pos) : "";
  const found = lastAddress(before);
  if (!found || /[\s，。；！？、]/.test(textAfter(found)) || inOpenCode(before.slice(0, found.index))) return false;
  const link = linkFor(schema, found[0]);
  const from = pos - before.length + found.index;
  const has = (name: string) => tr.doc.rangeHasMark(from, from + found[0].length, getMarkType(name, schema));
  if (!link || has("link") || has("code")) return false;
  tr.addMark(from, from + link.length, link.mark);
  return true;
}

/** Pasted text, with its addresses as links. */
export function withLinks(schema: Schema, text: string, marks: readonly Mark[]): Node[] {
  if (marks.some(({ type }) => type.name === "link" || type.spec.code)) return [schema.text(text, marks)];
  const nodes: Node[] = [];
  let done = 0;
  const upTo = (end: number, itsMarks = marks) => {
    if (end > done) nodes.push(schema.text(text.slice(done, end), itsMarks));
    done = end;
  };
  for (const { 0: written, index } of text.matchAll(address)) {
    const link = linkFor(schema, written);
    if (!link) continue;
    upTo(index);
    upTo(index + link.length, link.mark.addToSet(marks));
  }
  upTo(text.length);
  return nodes;
}
