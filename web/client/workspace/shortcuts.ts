// The sheet of keyboard shortcuts.
import { element } from "../editor/element";
import { markKeys } from "../editor/keys";
import { iconButton, keyLabel } from "../menus/controls";
import { kinds } from "../menus/kinds";
import { t } from "../words";
import { closest, isTyping } from "./screen";

type Shortcut = [label: string, key: string];

const keyed = (list: { label: string; key?: string }[]) =>
  list.flatMap(({ label, key }): Shortcut[] => (key ? [[label, key]] : []));

const groups: [title: string, shortcuts: Shortcut[]][] = [
  [
    t("Anywhere"),
    [
      [t("Search, or run a command"), "Mod-k"],
      [t("Go to the next pane"), "F6"],
      [t("Close a menu or dialog"), "Esc"],
      [t("Show these shortcuts"), "?"],
    ],
  ],
  [
    t("In the tree of pages"),
    [
      [t("Unfold"), "→"],
      [t("Fold"), "←"],
      [t("Move up"), "Alt-Shift-ArrowUp"],
      [t("Move down"), "Alt-Shift-ArrowDown"],
      [t("Move into the page above"), "Alt-Shift-→"],
      [t("Move out of its parent"), "Alt-Shift-←"],
    ],
  ],
  [
    t("Review"),
    [
      [t("Next change"), "j"],
      [t("Previous change"), "k"],
      [t("Accept"), "a"],
      [t("Reject"), "r"],
      [t("Edit, or give a reason"), "e"],
    ],
  ],
  [
    t("Comments"),
    [
      [t("Comment, or reply at the caret"), "Mod-Alt-m"],
      [t("Suggest an edit"), "Mod-Alt-s"],
      [t("Select in a read-only page"), "Tab, ↓ →"],
    ],
  ],
  [
    t("Writing"),
    [
      [t("Insert a block"), "/"],
      [t("Link to page"), "[["],
      [t("Mention"), "@"],
      [t("Undo"), "Mod-z"],
      [t("Redo"), "Mod-Shift-z"],
      [t("Find and replace"), "Mod-f"],
      [t("Break the line"), "Shift-Enter"],
      [t("Tick a to-do, or leave a code block"), "Mod-Enter"],
      [t("Open link"), "Alt-Enter"],
      [t("Reach the toolbar"), "Alt-F10"],
    ],
  ],
  [t("Format"), [...keyed(markKeys), [t("Link"), "Mod-k"]]],
  [
    t("Blocks"),
    [
      [t("Select the block"), "Esc"],
      [t("Block actions"), "Mod-/"],
      [t("Duplicate"), "Mod-d"],
      [t("Move up"), "Mod-Shift-ArrowUp"],
      [t("Move down"), "Mod-Shift-ArrowDown"],
      [t("Indent"), "Tab"],
      [t("Outdent"), "Shift-Tab"],
    ],
  ],
  [t("Turn into"), keyed(kinds)],
];

function section([title, shortcuts]: (typeof groups)[number]): HTMLElement {
  const rows = shortcuts.flatMap(([label, key]) => [
    element("dt", {}, label),
    element("dd", {}, element("kbd", {}, keyLabel(key))),
  ]);
  return element("section", {}, element("h3", {}, title), element("dl", {}, ...rows));
}

function showSheet(): void {
  const title = t("Keyboard shortcuts");
  const close = iconButton("x", t("Close"), () => dialog.close());
  const header = element("header", {}, element("h2", {}, title), close);
  const sheet = element("div", {}, ...groups.map(section));
  const dialog = element("dialog", { class: "shortcuts", closedby: "any", "aria-label": title }, header, sheet);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  if (closest(event, "#show-shortcuts")) showSheet();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "?" && !isTyping(event) && document.getElementById("show-shortcuts")) showSheet();
});
