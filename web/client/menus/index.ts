// The editor's menus, and all else that stands over or beside its text.
import { type Editor, Extension } from "@tiptap/core";
import { Plugin, PluginKey, TextSelection } from "@tiptap/pm/state";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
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

/** Keeps selected text tinted while a panel's field has the focus, and with it the browser's selection. */
function heldSelection(): Plugin {
  const key = new PluginKey<boolean>("tinted");
  return new Plugin({
    key,
    state: {
      init: () => false,
      apply(tr, held: boolean) {
        const to = tr.getMeta("blur")?.event.relatedTarget;
        return to ? to instanceof HTMLInputElement && to.closest(".floating") !== null : held && !tr.getMeta("focus");
      },
    },
    props: {
      decorations(state) {
        const { selection, doc } = state;
        if (!key.getState(state) || !(selection instanceof TextSelection)) return null;
        return DecorationSet.create(doc, [
          Decoration.inline(selection.from, selection.to, { class: "still-selected" }),
        ]);
      },
    },
  });
}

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
      heldSelection(),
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
