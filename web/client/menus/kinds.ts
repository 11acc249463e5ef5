import type { Editor } from "@tiptap/core";
import type { Selection } from "@tiptap/pm/state";
import { convert, hasShape, type Shape, selectedFigure, selectedTexts } from "../editor/convert";
import { t } from "../words";
import { act } from "./act";
import { keyLabel } from "./controls";
import type { Entry } from "./list";

/** A type of block that holds text, as the menus name it. */
export interface Kind extends Shape {
  label: string;
  icon: string;
  aliases: string[];
  key?: string;
  markdown?: string;
}

const numerals = ["一 yi", "二 er", "三 san", "四 si", "五 wu", "六 liu"].map((pair) => pair.split(" "));

const headings = numerals.map(([numeral, pinyin], i): Kind => {
  const level = i + 1;
  return {
    label: t("Heading %d", level),
    icon: `heading-${level}`,
    aliases: [`标题 ${level}`, `biao ti ${level}`, `${numeral}级标题`, `${pinyin} ji biao ti`, "title"],
    key: `Mod-Alt-${level}`,
    markdown: "#".repeat(level),
    type: "heading",
    attrs: { level },
  };
});

export const kinds: Kind[] = [
  {
    label: t("Text"),
    icon: "type",
    aliases: ["paragraph", "文本", "wen ben", "正文", "zheng wen", "段落", "duan luo"],
    key: "Mod-Alt-0",
    type: "paragraph",
  },
  ...headings.slice(0, 3),
  {
    label: t("Bulleted list"),
    icon: "list",
    aliases: ["ul", "无序列表", "wu xu lie biao", "项目符号", "xiang mu fu hao"],
    key: "Mod-Shift-8",
    markdown: "-",
    type: "item",
    attrs: { kind: "bullet", checked: null },
  },
  {
    label: t("Numbered list"),
    icon: "list-ordered",
    aliases: ["ol", "有序列表", "you xu lie biao", "编号", "bian hao"],
    key: "Mod-Shift-7",
    markdown: "1.",
    type: "item",
    attrs: { kind: "numbered", checked: null },
  },
  {
    label: t("To-do list"),
    icon: "list-todo",
    aliases: ["todo", "task", "checkbox", "待办事项", "dai ban shi xiang", "任务", "ren wu"],
    key: "Mod-Shift-9",
    markdown: "[]",
    type: "item",
    attrs: { kind: "bullet", checked: false },
  },
  { label: t("Quote"), icon: "text-quote", aliases: ["引用", "yin yong"], markdown: ">", type: "blockquote" },
  {
    label: t("Callout"),
    icon: "info",
    aliases: ["note", "tip", "warning", "提示", "ti shi", "高亮块", "gao liang kuai", "标注", "biao zhu"],
    markdown: "[!note]",
    type: "callout",
  },
  { label: t("Code"), icon: "square-code", aliases: ["代码块", "dai ma kuai"], markdown: "```", type: "codeBlock" },
  {
    label: t("Math"),
    icon: "square-sigma",
    aliases: ["equation", "formula", "latex", "公式", "gong shi", "数学", "shu xue"],
    markdown: "$$",
    type: "mathBlock",
  },
  ...headings.slice(3),
  { label: t("HTML source"), icon: "code-xml", aliases: ["源码", "yuan ma"], type: "htmlBlock" },
];

/** The kind that all the selected text has, if there is one. */
export function kindOf(selection: Selection): Kind | undefined {
  const { doc } = selection.$from;
  const starts = selectedTexts(selection);
  if (starts.length === 0) return undefined;
  return kinds.find((kind) => starts.every((start) => hasShape(doc.resolve(start), kind)));
}

export function turnIntoEntries(editor: Editor): Entry[] {
  const { selection } = editor.state;
  if (selectedTexts(selection).length === 0 && !selectedFigure(selection)) return [];
  const current = kindOf(selection);
  return kinds.map((kind) => ({
    ...kind,
    hint: kind.key && keyLabel(kind.key),
    checked: kind === current,
    run: () => act(editor, (tr) => convert(tr, kind)),
  }));
}
