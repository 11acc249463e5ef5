// The editor's menus, and all else that stands over or beside its text.
import { type Editor, Extension } from "@tiptap/core";
import { Plugin } from "@tiptap/pm/state";
import { BlockSelection } from "../editor/selection";
import { attachBand } from "./band";
import { attachContents } from "./contents";
import { FindBar, foundText } from "./find";
import { attachHandle } from "./handle";
import { menuKeys, typingAfterBlocks } from "./keys";
import { attachLinkCard } from "./link-card";
import { linkedBlock } from "./reveal";
import { suggestions } from "./suggest";
import { attachTableControls } from "./table-controls";
import { Toolbar } from "./toolbar";

export const Menus = Extension.create({
  name: "menus",
  // An open menu takes Enter and the arrows before the text does.
  priority: 1000,
  addProseMirrorPlugins() {
    const { editor } = this;
    const toolbar = new Toolbar(editor);
    return [
      suggestions(editor),
      typingAfterBlocks(),
      menuKeys(editor, toolbar, new FindBar(editor)),
      new Plugin({
        props: { handleDOMEvents: { mousedown: (_, { button }) => void (button || toolbar.waitForRelease()) } },
      }),
      foundText(),
      linkedBlock(),
    ];
  },
});

/** Adds what needs the editor's place on the screen. Plugin views would start again whenever a plugin is added. */
export function attachMenus(editor: Editor): void {
  const lifetime = new AbortController();
  const { signal } = lifetime;
  editor.on("destroy", () => lifetime.abort());
  attachContents(editor, signal);
  if (!editor.isEditable) return;
  attachBand(editor, () => editor.state.selection instanceof BlockSelection, signal);
  attachHandle(editor, signal);
  attachTableControls(editor, signal);
  attachLinkCard(editor);
}
