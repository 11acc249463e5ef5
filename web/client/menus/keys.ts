import type { Editor } from "@tiptap/core";
import { chainCommands } from "@tiptap/pm/commands";
import { type Command, NodeSelection, Plugin, type Transaction } from "@tiptap/pm/state";
import type { EditorView } from "@tiptap/pm/view";
import { duplicateBlocks, leaveBlocks, nudgeBlocks, selectBlocks, stepBlocks } from "../editor/arrange";
import { convert } from "../editor/convert";
import { fillGap } from "../editor/edges";
import { keyPlugin } from "../editor/keys";
import { command } from "../editor/outline";
import { BlockSelection } from "../editor/selection";
import { act } from "./act";
import { openBlockMenu } from "./block-menu";
import type { FindBar } from "./find";
import { kinds } from "./kinds";
import { editLink, linkAt } from "./link-editor";
import { follow, followWikiLink } from "./navigate";
import type { Toolbar } from "./toolbar";

const openLink: Command = (state) => {
  const { selection } = state;
  const { nodeBefore, nodeAfter } = selection.$from;
  const beside = selection instanceof NodeSelection ? [selection.node] : [nodeAfter, nodeBefore];
  const wikiLink = beside.find((node) => node?.type.name === "wikiLink");
  const link = linkAt(state);
  if (link) follow(link.href);
  else if (wikiLink) void followWikiLink(wikiLink.attrs.target);
  return Boolean(link ?? wikiLink);
};

export function menuKeys(editor: Editor, toolbar: Toolbar, find: FindBar): Plugin {
  const acts = (change: (tr: Transaction) => boolean) => () => {
    act(editor, change);
    return true;
  };
  // With nothing to link, Ctrl+K is left to the rest of the screen.
  const link: Command = (state) => {
    const { selection } = state;
    if (selection instanceof BlockSelection || selection.$from.parent.type.spec.code) return false;
    if (selection.empty && !linkAt(state)) return false;
    editLink(editor);
    return true;
  };
  const bindings: Record<string, Command> = {
    Escape: chainCommands(
      () => find.close(),
      command(leaveBlocks),
      (state, dispatch) => {
        const { tr } = state;
        return selectBlocks(tr) && (dispatch?.(tr) ?? true);
      },
    ),
    Enter: command(leaveBlocks),
    ArrowLeft: command((tr) => leaveBlocks(tr, -1)),
    ArrowRight: command(leaveBlocks),
    "Mod-/": () => openBlockMenu(editor),
    "Mod-d": acts(duplicateBlocks),
    "Mod-f": () => find.open(),
    "Mod-k": link,
    "Alt-Enter": openLink,
    "Alt-F10": () => toolbar.focus(),
  };
  for (const [key, direction] of [
    ["ArrowUp", -1],
    ["ArrowDown", 1],
  ] as const) {
    bindings[key] = command((tr) => stepBlocks(tr, direction, false));
    bindings[`Shift-${key}`] = command((tr) => stepBlocks(tr, direction, true));
    bindings[`Mod-Shift-${key}`] = acts((tr) => nudgeBlocks(tr, direction));
  }
  for (const kind of kinds) if (kind.key) bindings[kind.key] = command((tr) => convert(tr, kind));
  return keyPlugin(bindings);
}

/**
 * Typing while blocks are selected goes on after their text: a stray Escape must not make it replace them.
 * In a gap it makes its line first, so that the first key can open a menu.
 */
export function typingAfterBlocks(): Plugin {
  const leave = (view: EditorView) =>
    void command((tr) => leaveBlocks(tr) || (view.editable && fillGap(tr)))(view.state, view.dispatch);
  return new Plugin({
    props: {
      handleDOMEvents: {
        keydown: (view, { key, keyCode, ctrlKey, metaKey }) =>
          (key.length === 1 && !ctrlKey && !metaKey) || keyCode === 229 ? leave(view) : undefined,
        keypress: leave,
        compositionstart: leave,
        beforeinput: (view, { inputType }) => (inputType === "insertText" ? leave(view) : undefined),
      },
    },
  });
}
