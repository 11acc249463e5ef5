// What the slash menu offers.

import type { Editor } from "@tiptap/core";
import type { Transaction } from "@tiptap/pm/state";
import { insertEmbed, insertFootnote, insertInlineMath, insertMermaid, pickFiles } from "../blocks/commands";
import { convert, insertBlock, placeAfter } from "../editor/convert";
import { newTable } from "../editor/grid";
import { freshMeta } from "../editor/ids";
import { belowLead, insertAndEnter, leadsBox } from "../editor/outline";
import { inCell } from "../editor/tables";
import { t } from "../words";
import { act, type Change } from "./act";
import { atSelection } from "./floating";
import { type Kind, kinds } from "./kinds";
import { editLink, linkToPage } from "./link-editor";
import { type Entry, entry, openPicker, under } from "./list";
import { memberEntries } from "./members";
import { pickPage } from "./pages";

/** After text, the block is a new one. At the start of a line, that line becomes it, within any quote or callout. */
function begin(tr: Transaction, kind: Kind): boolean {
  const { $from } = tr.selection;
  if ($from.parentOffset > 0) insertAndEnter(tr, placeAfter($from));
  else if (leadsBox($from) && !["paragraph", "blockquote", "callout"].includes(kind.type)) belowLead(tr, $from);
  return convert(tr, kind);
}

function blockEntries(editor: Editor): Entry[] {
  const { schema, state } = editor;
  const does = (change: Change) => () => act(editor, change);
  const table = does((tr) => insertBlock(tr, newTable(schema, [[], [], []], 2)));
  const divider = does((tr) => insertBlock(tr, schema.node("divider")));
  const frontMatter = does((tr) => insertAndEnter(tr, 0, schema.node("frontMatter", freshMeta())));
  const entries = [
    entry(t("Table"), "table", "表格, biao ge", table, "| a | b |"),
    entry(t("Divider"), "minus", "hr, rule, line, 分割线, fen ge xian", divider, "---"),
    entry(t("Image"), "image", "picture, photo, 图片, tu pian", () => pickFiles(editor, "image")),
    entry(t("File"), "paperclip", "attachment, upload, 文件, wen jian, 附件, fu jian", () => pickFiles(editor, "file")),
    entry(t("Embed"), "panel-top", "bookmark, card, 嵌入, qian ru", () => insertEmbed(editor)),
    entry(t("Diagram"), "workflow", "mermaid, flowchart, 流程图, liu cheng tu, 图表, tu biao", () =>
      insertMermaid(editor),
    ),
  ];
  if (state.doc.child(0).type.name === "frontMatter") return entries;
  return [...entries, entry(t("Front matter"), "braces", "yaml, 元数据, yuan shu ju", frontMatter)];
}

function inlineEntries(editor: Editor): Entry[] {
  const anchor = atSelection(editor);
  const page = () => pickPage(editor, anchor, (found) => linkToPage(editor, found));
  const member = () =>
    openPicker(editor, { anchor, label: t("Find a member"), entries: (query) => memberEntries(editor, query) });
  return [
    entry(t("Link to page"), "file", "页面, ye mian", page, "[["),
    entry(t("Link"), "link", "url, 链接, lian jie", () => editLink(editor)),
    entry(t("Mention"), "at-sign", "person, member, 提及, ti ji, 成员, cheng yuan", member, "@"),
    entry(t("Inline math"), "sigma", "行内公式, hang nei gong shi", () => insertInlineMath(editor), "$x$"),
    entry(t("Footnote"), "superscript", "脚注, jiao zhu", () => insertFootnote(editor)),
  ];
}

export function insertEntries(editor: Editor): Entry[] {
  const inline = under(t("In the line"), inlineEntries(editor));
  if (inCell(editor.state.selection.$from)) return inline;
  const texts = kinds.map((kind) => ({
    ...kind,
    hint: kind.markdown,
    run: () => act(editor, (tr) => begin(tr, kind)),
  }));
  const isRare = ({ type, attrs }: Kind) => type === "htmlBlock" || attrs?.level > 3;
  const [common, rare] = [texts.filter((kind) => !isRare(kind)), texts.filter(isRare)];
  return [
    ...under(t("Write"), common),
    ...under(t("Insert"), blockEntries(editor)),
    ...inline,
    ...under(t("More"), rare),
  ];
}
