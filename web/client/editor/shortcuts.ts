// Markdown as it is typed. Tiptap offers Enter to these rules as "\n".
import { getMarkType, getNodeType, InputRule } from "@tiptap/core";
import type { Attrs, ResolvedPos, Schema } from "@tiptap/pm/model";
import { Selection, type Transaction } from "@tiptap/pm/state";
import { inAddress, inOpenCode, linkAddress, typedBefore } from "./addresses";
import { insertBlock } from "./convert";
import { newTable } from "./grid";
import { belowLead, inLead, itemAttrs, leadsBox, retype, wrap } from "./outline";

type Match = RegExpMatchArray;

const isPlain = ($pos: ResolvedPos) => $pos.parent.type.name === "paragraph" && !inLead($pos);
const leads = ($pos: ResolvedPos, name: string) => inLead($pos) && $pos.node(-1).type.name === name;

/** A rule for the start of a line. `change` runs once the typed marker is gone. */
function blockRule(
  find: RegExp,
  change: (tr: Transaction, $pos: ResolvedPos, match: Match) => void,
  applies = isPlain,
): InputRule {
  return new InputRule({
    find,
    handler({ state: { tr }, range, match }) {
      const $start = tr.doc.resolve(range.from);
      if ($start.parentOffset > 0 || !applies($start)) return null;
      change(tr.delete(range.from, range.to), tr.doc.resolve(range.from), match);
      return undefined;
    },
  });
}

/** A rule for a list or code. These may also open a quote or callout, where they go below its empty lead. */
function nestingRule(find: RegExp, change: Parameters<typeof blockRule>[1]): InputRule {
  return blockRule(
    find,
    (tr, $pos, match) => change(tr, leadsBox($pos) ? belowLead(tr, $pos) : $pos, match),
    ($pos) => isPlain($pos) || leadsBox($pos) || leads($pos, "item"),
  );
}

/** Enter after `| a | b |` makes that line the header of a table, and goes to the row below. */
const tableRule = new InputRule({
  find: /\|\n$/,
  handler({ state: { tr, schema }, range }) {
    const $end = tr.doc.resolve(range.to);
    const line = $end.parent;
    const text = line.textBetween(0, line.content.size, "", "\ufffc");
    if (line.type.name !== "paragraph" || inLead($end) || $end.pos < $end.end() || !/^\|.+\|$/.test(text)) return null;
    const headings = [...text.matchAll(/(?<=\|)(\s*)([^|]*)(?=\|)/g)].map(({ 1: space = "", 2: cell = "", index }) => {
      const from = index + space.length;
      return [...line.content.cut(from, from + cell.trimEnd().length).content];
    });
    const table = newTable(schema, headings, 1);
    insertBlock(tr.delete($end.start(), $end.end()), table);
    tr.setSelection(Selection.near(tr.doc.resolve($end.start() + table.child(0).nodeSize)));
    return undefined;
  },
});

function blockRules(schema: Schema): InputRule[] {
  const type = (name: string) => getNodeType(name, schema);
  return [
    blockRule(
      /^(#{1,6}) $/,
      (tr, $pos, [, marks]) => retype(tr, $pos, type("heading"), { level: marks?.length }),
      ($pos) => isPlain($pos) || $pos.parent.type.name === "heading",
    ),
    nestingRule(/^(?:```|~~~|···)([\w+#.-]*)[ \n]$/, (tr, $pos, [, language]) =>
      retype(tr, $pos, type("codeBlock"), { language }),
    ),
    nestingRule(/^(?:\$\$|￥￥)[ \n]$/, (tr, $pos) => retype(tr, $pos, type("mathBlock"))),
    blockRule(/^(?:---|\*\*\* |___ )$/, (tr, $pos) => tr.insert($pos.before(), type("divider").create())),
    blockRule(/^!\[([^[\]]*)\]\(([^\s()]+)\)$/, (tr, $pos, [, alt, src]) =>
      tr.insert($pos.before(), type("image").create({ alt, src })),
    ),
    blockRule(/^!\[\[([^[\]|]+)(?:\|([^[\]]+))?\]\]$/, (tr, $pos, [, target, label]) =>
      tr.insert($pos.before(), type("embed").create({ target, label: label ?? "" })),
    ),
    tableRule,
    blockRule(/^[>》] $/, (tr, $pos) => wrap(tr, $pos, type("blockquote"))),
    blockRule(/^\[\^([^\s\]]+)\]: $/, (tr, $pos, [, label]) => wrap(tr, $pos, type("footnote"), { label })),
    blockRule(
      /^\[!([a-z]+)\] $/i,
      (tr, $pos, [, kind]) => wrap(tr, $pos, type("callout"), { kind: kind?.toLowerCase() }),
      ($pos) => isPlain($pos) || leads($pos, "blockquote"),
    ),
    nestingRule(/^[-*+] $/, (tr, $pos) => wrap(tr, $pos, type("item"), itemAttrs($pos, "bullet"))),
    nestingRule(/^(\d{1,9})[.)] $/, (tr, $pos, [, start]) =>
      wrap(tr, $pos, type("item"), itemAttrs($pos, "numbered", Number(start))),
    ),
    nestingRule(/^[[【]([ xX]?)[\]】] $/, (tr, $pos, [, box]) => {
      const attrs = inLead($pos) ? $pos.node(-1).attrs : itemAttrs($pos, "bullet");
      wrap(tr, $pos, type("item"), { ...attrs, checked: box?.toLowerCase() === "x" });
    }),
  ];
}

/** Whether a match lies where its signs are no Markdown. */
function isLiteral({ input = "", index }: Match): boolean {
  const before = input.slice(0, index);
  return inOpenCode(before) || inAddress(before);
}

/** Matches only the key just typed, as Tiptap refuses a match that spans a mention, a formula or a link to a page. */
const lastKeyOf = (find: RegExp) => (text: string) =>
  find.test(text) ? { index: text.length - 1, text: text.slice(-1) } : null;

/** A rule whose first two groups are the opening delimiter and the text to mark. What follows them is removed. */
function markRule(schema: Schema, names: string, find: RegExp, attrs?: (match: Match) => Attrs): InputRule {
  const types = names.split(" ").map((name) => getMarkType(name, schema));
  return new InputRule({
    find: lastKeyOf(find),
    handler({ state: { tr }, range: { to } }) {
      const match = typedBefore(tr.doc.resolve(to)).match(find);
      if (!match || (names === "code" ? match[0].includes("\ufffc") : isLiteral(match))) return null;
      const [whole, opening = "", text = ""] = match;
      const from = to - whole.length;
      tr.delete(from + opening.length + text.length, to).delete(from, from + opening.length);
      for (const type of types)
        tr.addMark(from, from + text.length, type.create(attrs?.(match))).removeStoredMark(type);
      return undefined;
    },
  });
}

function leafRule(schema: Schema, name: string, find: RegExp, attrs: (match: Match) => Attrs): InputRule {
  return new InputRule({
    find,
    handler: ({ state, range, match }) =>
      isLiteral(match) ? null : void state.tr.replaceWith(range.from, range.to, schema.node(name, attrs(match))),
  });
}

function inlineRules(schema: Schema): InputRule[] {
  return [
    markRule(schema, "code", /(?<!`)(`)([^`]+)`$/),
    markRule(schema, "bold italic", /(?<![\w*])(\*\*\*)([^\s*](?:[^*]*[^\s*])?)\*\*\*$/),
    markRule(schema, "bold", /(?<![\w*])(\*\*)([^\s*](?:[^*]*[^\s*])?)\*\*$/),
    markRule(schema, "bold", /(?<!\w)(__)([^\s_](?:[^_]*[^\s_])?)__$/),
    markRule(schema, "italic", /(?<![\w*])(\*)([^\s*](?:[^*]*[^\s*])?)\*$/),
    markRule(schema, "italic", /(?<![\w/])(_)([^\s_](?:[^_]*[^\s_])?)_$/),
    markRule(schema, "strike", /(~~)([^\s~](?:[^~]*[^\s~])?)~~$/),
    markRule(schema, "highlight", /(?<![\w=])(==)([^\s=](?:[^=]*[^\s=])?)==$/),
    markRule(schema, "link", /(?<!!)(\[)([^[\]]+)\]\(((?:[^\s()]|\([^\s()]*\))+)\)$/, ([, , , href]) => ({ href })),
    // Prices such as "$5-$10" stay text.
    leafRule(schema, "inlineMath", /(?<![\w$\\])\$(?![\d.,]+[-–/]\$)([^\s$](?:[^$]*[^\s$])?)\$$/, ([, tex]) => ({
      tex,
    })),
    leafRule(schema, "inlineImage", /!\[([^[\]]*)\]\(([^\s()]+)\)$/, ([, alt, src]) => ({ alt, src })),
    // Lists of lists, such as [[1, 2]], stay text.
    leafRule(
      schema,
      "wikiLink",
      /(?<![\w!\]])\[\[(?![\s\d,.]*\]|\s)([^[\]|]+)(?:\|([^[\]]+))?\]\]$/,
      ([, target, label]) => ({
        target,
        label: label ?? "",
      }),
    ),
    leafRule(schema, "footnoteRef", /(?<=.)\[\^([^\s\]]+)\]$/, ([, label]) => ({ label })),
    new InputRule({
      find: lastKeyOf(/(:\/\/|www\.)\S+[ ，。；！？、]$/),
      handler: ({ state: { tr }, range }) => void linkAddress(tr, range.from),
    }),
  ];
}

export function markdownShortcuts(schema: Schema): InputRule[] {
  return [...blockRules(schema), ...inlineRules(schema)];
}
