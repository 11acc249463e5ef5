// Markdown as it is typed. Tiptap offers Enter to these rules as "\n".
import { getMarkType, getNodeType, InputRule } from "@tiptap/core";
import type { Attrs, ResolvedPos, Schema } from "@tiptap/pm/model";
import type { Transaction } from "@tiptap/pm/state";
import { inLead, retype, wrap } from "./outline";

type Match = RegExpMatchArray;

/** A rule for the start of a paragraph. `change` runs once the typed marker is gone. */
function blockRule(
  find: RegExp,
  change: (tr: Transaction, $pos: ResolvedPos, match: Match) => void,
  applies = ($pos: ResolvedPos) => !inLead($pos),
): InputRule {
  return new InputRule({
    find,
    handler({ state: { tr }, range, match }) {
      const $start = tr.doc.resolve(range.from);
      if ($start.parent.type.name !== "paragraph" || $start.parentOffset > 0 || !applies($start)) return null;
      change(tr.delete(range.from, range.to), tr.doc.resolve(range.from), match);
      return undefined;
    },
  });
}

/** A new item joins the list before it, if that is of its kind. */
function itemAttrs($pos: ResolvedPos, kind: string, start = 1): Attrs {
  const depth = inLead($pos) ? -2 : -1;
  const previous = $pos.node(depth).maybeChild($pos.index(depth) - 1);
  if (previous?.type.name !== "item" || previous.attrs.kind !== kind) return { kind, start };
  return { ...previous.attrs, checked: null };
}

function blockRules(schema: Schema): InputRule[] {
  const type = (name: string) => getNodeType(name, schema);
  const plainOr = (name: string) => ($pos: ResolvedPos) => !inLead($pos) || $pos.node(-1).type.name === name;
  return [
    blockRule(/^(#{1,6}) $/, (tr, $pos, [, marks]) => retype(tr, $pos, type("heading"), { level: marks?.length })),
    blockRule(/^```([\w+#.-]*)[ \n]$/, (tr, $pos, [, language]) => retype(tr, $pos, type("codeBlock"), { language })),
    blockRule(/^\$\$[ \n]$/, (tr, $pos) => retype(tr, $pos, type("mathBlock"))),
    blockRule(/^---$/, (tr, $pos) => tr.insert($pos.before(), type("divider").create())),
    blockRule(/^[>》] $/, (tr, $pos) => wrap(tr, $pos, type("blockquote"))),
    blockRule(/^\[\^([^\s\]]+)\]: $/, (tr, $pos, [, label]) => wrap(tr, $pos, type("footnote"), { label })),
    blockRule(
      /^\[!([a-z]+)\] $/i,
      (tr, $pos, [, kind]) => wrap(tr, $pos, type("callout"), { kind: kind?.toLowerCase() }),
      plainOr("blockquote"),
    ),
    blockRule(/^[-*+] $/, (tr, $pos) => wrap(tr, $pos, type("item"), itemAttrs($pos, "bullet")), plainOr("item")),
    blockRule(
      /^(\d{1,9})[.)] $/,
      (tr, $pos, [, start]) => wrap(tr, $pos, type("item"), itemAttrs($pos, "numbered", Number(start))),
      plainOr("item"),
    ),
    blockRule(
      /^[[【]([ xX]?)[\]】] $/,
      (tr, $pos, [, box]) => {
        const attrs = inLead($pos) ? $pos.node(-1).attrs : itemAttrs($pos, "bullet");
        wrap(tr, $pos, type("item"), { ...attrs, checked: box?.toLowerCase() === "x" });
      },
      plainOr("item"),
    ),
  ];
}

/** A rule whose first two groups are the opening delimiter and the text to mark. What follows them is removed. */
function markRule(schema: Schema, name: string, find: RegExp, attrs?: (match: Match) => Attrs): InputRule {
  const type = getMarkType(name, schema);
  return new InputRule({
    find,
    handler({ state: { tr }, range: { from, to }, match }) {
      const [, opening = "", text = ""] = match;
      const inOpenCode = (match.input?.slice(0, match.index).split("`").length ?? 1) % 2 === 0;
      if (inOpenCode && name !== "code") return null;
      tr.delete(from + opening.length + text.length, to).delete(from, from + opening.length);
      tr.addMark(from, from + text.length, type.create(attrs?.(match))).removeStoredMark(type);
      return undefined;
    },
  });
}

function leafRule(schema: Schema, name: string, find: RegExp, attrs: (match: Match) => Attrs): InputRule {
  return new InputRule({
    find,
    handler: ({ state, range, match }) =>
      void state.tr.replaceWith(range.from, range.to, schema.node(name, attrs(match))),
  });
}

function inlineRules(schema: Schema): InputRule[] {
  const link = getMarkType("link", schema);
  return [
    markRule(schema, "code", /(?<!`)(`)([^`]+)`$/),
    markRule(schema, "bold", /(?<![\w*])(\*\*)([^\s*](?:[^*]*[^\s*])?)\*\*$/),
    markRule(schema, "bold", /(?<!\w)(__)([^\s_](?:[^_]*[^\s_])?)__$/),
    markRule(schema, "italic", /(?<![\w*])(\*)([^\s*](?:[^*]*[^\s*])?)\*$/),
    markRule(schema, "italic", /(?<![\w/])(_)([^\s_](?:[^_]*[^\s_])?)_$/),
    markRule(schema, "strike", /(~~)([^\s~](?:[^~]*[^\s~])?)~~$/),
    markRule(schema, "highlight", /(?<![\w=])(==)([^\s=](?:[^=]*[^\s=])?)==$/),
    markRule(schema, "link", /(?<!!)(\[)([^[\]]+)\]\(([^\s()]+)\)$/, ([, , , href]) => ({ href })),
    // Prices such as "$5-$10" stay text.
    leafRule(schema, "inlineMath", /(?<![\w$\\])\$(?![\d.,]+[-–/]\$)([^\s$](?:[^$]*[^\s$])?)\$$/, ([, tex]) => ({
      tex,
    })),
    leafRule(schema, "footnoteRef", /(?<=.)\[\^([^\s\]]+)\]$/, ([, label]) => ({ label })),
    new InputRule({
      find: /\b(https?:\/\/[^\s<>]*[\w/=#])[.,;:!?)]* $/,
      handler({ state: { tr }, range: { from }, match: [, href = ""] }) {
        const to = from + href.length;
        if (!tr.doc.rangeHasMark(from, to, link)) tr.addMark(from, to, link.create({ href }));
      },
    }),
  ];
}

export function markdownShortcuts(schema: Schema): InputRule[] {
  return [...blockRules(schema), ...inlineRules(schema)];
}
