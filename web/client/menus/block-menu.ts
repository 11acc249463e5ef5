import type { Editor } from "@tiptap/core";
import { beginThread } from "../comments/begin";
import { duplicateBlocks, nudgeBlocks, selectedMeta, setMeta } from "../editor/arrange";
import { indent, outdent } from "../editor/outline";
import { BlockSelection, blocksOf, removeBlocks } from "../editor/selection";
import { priorities } from "../schema/meta";
import { t } from "../words";
import { copyLink } from "../workspace/copy";
import { act, type Change } from "./act";
import { attachBand } from "./band";
import { keyLabel } from "./controls";
import type { Anchor } from "./floating";
import { rectOfBlocks } from "./geometry";
import { turnIntoEntries } from "./kinds";
import { type Entry, entry, matching, openPicker, type PickerOptions, under } from "./list";
import { tableEntries } from "./table-menu";
import { tagEntries } from "./tags";

const firstID = (editor: Editor): string | undefined => selectedMeta(editor.state.selection)[0]?.node.attrs.id;

/** Opens a picker that acts on the selected blocks. It closes if someone else removes them, lest it act on others. */
function pickForBlocks(editor: Editor, options: Omit<PickerOptions, "anchor">, at?: Anchor): void {
  const { view } = editor;
  const id = firstID(editor);
  const anchor = () => {
    const range = blocksOf(view.state.selection);
    if (!range || firstID(editor) !== id) return null;
    const { x, y, height } = rectOfBlocks(view, range);
    return at?.() ?? new DOMRect(x, y, 0, Math.min(height, 120));
  };
  const { signal } = openPicker(editor, { ...options, anchor });
  attachBand(editor, () => !(view.state.selection instanceof BlockSelection), signal);
}

const copyBlockLink = (editor: Editor) =>
  copyLink(`${location.pathname}#${firstID(editor)}`, t("The link to this block is copied."));

const priorityLabels = [t("Low"), t("Normal"), t("Medium"), t("High"), t("Critical")];
const priorityNames = ["低, di", "普通, pu tong", "中, zhong", "高, gao", "紧急, jin ji"];

function priorityEntries(editor: Editor): Entry[] {
  const blocks = selectedMeta(editor.state.selection);
  return priorities.map((priority, i) => ({
    label: priorityLabels[i] ?? priority,
    aliases: priorityNames[i]?.split(", "),
    icon: "flag",
    checked: blocks.every(({ node }) => node.attrs.priority === priority),
    run: () => act(editor, (tr) => setMeta(tr, "priority", () => priority), false),
  }));
}

function actionEntries(editor: Editor, at?: Anchor): Entry[] {
  const blocks = selectedMeta(editor.state.selection);
  const isLocked = blocks.every(({ node }) => node.attrs.locked);
  const change = (label: string, icon: string, aliases: string, how: Change, key?: string) =>
    entry(label, icon, aliases, () => act(editor, how), key && keyLabel(key));
  const possible = (label: string, icon: string, aliases: string, how: Change, key: string) => {
    const { tr } = editor.state;
    return how(tr) && tr.docChanged ? [change(label, icon, aliases, how, key)] : [];
  };
  const submenu = (label: string, icon: string, aliases: string, entries: PickerOptions["entries"], ifNone?: string) =>
    entry(label, icon, aliases, () => pickForBlocks(editor, { label, entries, ifNone }, at), "›");
  const kinds = (query: string) => matching(turnIntoEntries(editor), query);
  const about = [
    submenu(t("Priority"), "flag", "优先级, you xian ji", (query) => matching(priorityEntries(editor), query)),
    submenu(t("Tags"), "tag", "标签, biao qian", (query) => tagEntries(editor, query), t("Type a tag to add it")),
    {
      ...change(t("Lock against agents"), "lock", "unlock, 锁定, suo ding", (tr) =>
        setMeta(tr, "locked", () => !isLocked),
      ),
      checked: isLocked,
    },
  ];
  const place = [
    ...possible(t("Move up"), "arrow-up", "上移, shang yi", (tr) => nudgeBlocks(tr, -1), "Mod-Shift-ArrowUp"),
    ...possible(t("Move down"), "arrow-down", "下移, xia yi", (tr) => nudgeBlocks(tr, 1), "Mod-Shift-ArrowDown"),
    ...possible(t("Indent"), "indent", "缩进, suo jin", indent, "Tab"),
    ...possible(t("Outdent"), "outdent", "减少缩进, jian shao suo jin", outdent, "Shift-Tab"),
  ];
  return [
    ...(kinds("").length > 0 ? [submenu(t("Turn into"), "repeat-2", "convert, 转换, zhuan huan", kinds)] : []),
    ...possible(t("Duplicate"), "copy", "创建副本, chuang jian fu ben", duplicateBlocks, "Mod-d"),
    entry(t("Comment"), "message-square", "评论, ping lun", () => void beginThread("comment"), keyLabel("Mod-Alt-m")),
    entry(t("Suggest an edit"), "pencil", "建议, jian yi", () => void beginThread("suggest"), keyLabel("Mod-Alt-s")),
    entry(t("Copy link"), "link", "复制链接, fu zhi lian jie", () => void copyBlockLink(editor)),
    change(t("Delete"), "trash", "remove, 删除, shan chu", removeBlocks),
    ...under(t("Mark"), about),
    ...under(t("Arrange"), place),
  ];
}

/** The menu for the selected blocks, or the one at the cursor. Typing also finds what its submenus hold. */
export function openBlockMenu(editor: Editor, at?: Anchor): boolean {
  if (!blocksOf(editor.state.selection)) return false;
  const entries = (query: string) => {
    const table = tableEntries(editor);
    const actions = actionEntries(editor, at).filter(({ label }) => table.length === 0 || label !== t("Delete"));
    const deeper = query ? [...turnIntoEntries(editor), ...priorityEntries(editor)] : [];
    return matching([...table, ...(table.length > 0 ? under(t("This row"), actions) : actions), ...deeper], query);
  };
  pickForBlocks(editor, { label: t("Block actions"), placeholder: t("Find an action"), entries }, at);
  return true;
}
