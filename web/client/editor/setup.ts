import { type AnyExtension, Editor, Extension, type JSONContent, Node, type NodeViewRendererProps } from "@tiptap/core";
import { dropCursor } from "@tiptap/pm/dropcursor";
import { gapCursor } from "@tiptap/pm/gapcursor";
import { Plugin } from "@tiptap/pm/state";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import { blockViews, richBlocks } from "../blocks";
import type { Draw } from "../blocks/view";
import { commentLayers } from "../comments/marks";
import { attachMenus, Menus } from "../menus";
import { schemaExtensions } from "../schema";
import { syncPlugin } from "../sync/replica";
import { t } from "../words";
import { clipboard } from "./clipboard";
import { cursors } from "./cursors";
import { heldSelection } from "./held";
import { uniqueIDs } from "./ids";
import { items, itemView } from "./items";
import { keys } from "./keys";
import { links } from "./links";
import { nearby } from "./nearby";
import { markdownShortcuts } from "./shortcuts";
import { tables } from "./tables";
import { ownHistory } from "./undo";

const nodeViews = new Map<string, Draw>([
  ["item", (node, { view }) => itemView(node, view)],
  ...Object.entries(blockViews),
]);

function withNodeView(extension: AnyExtension): AnyExtension {
  const draw = nodeViews.get(extension.name);
  if (!draw || !(extension instanceof Node)) return extension;
  const render = ({ node, editor, getPos }: NodeViewRendererProps) => draw(node, editor, getPos);
  return extension.extend({ addNodeView: () => render });
}

function placeholder(): Plugin {
  const hint = Decoration.node(0, 2, {
    "data-placeholder": t("Start writing, or type / for blocks. Markdown works as you type."),
  });
  return new Plugin({
    props: {
      decorations: ({ doc }) =>
        doc.content.size === 2 && doc.child(0).type.name === "paragraph" ? DecorationSet.create(doc, [hint]) : null,
    },
  });
}

const Behaviour = Extension.create({
  name: "behaviour",
  addInputRules() {
    return markdownShortcuts(this.editor.schema);
  },
  addProseMirrorPlugins() {
    return [
      syncPlugin(),
      ...ownHistory(),
      ...richBlocks(this.editor),
      links(),
      clipboard(this.editor.schema),
      gapCursor(),
      tables(this.editor),
      keys(this.editor),
      uniqueIDs(),
      items(),
      cursors(),
      heldSelection(),
      ...commentLayers(),
      dropCursor({ color: false, class: "drop-cursor" }),
      placeholder(),
      nearby(),
    ];
  },
});

/** Turns `mount` itself into the editor, so that it keeps its place and styles. */
export function createEditor(mount: HTMLElement, content: JSONContent, editable: boolean): Editor {
  const editor = new Editor({
    element: { mount },
    content,
    editable,
    extensions: [...schemaExtensions.map(withNodeView), Behaviour, Menus],
    injectCSS: false,
    // Tiptap's own keymap knows nothing of leads, and can answer a remote change with steps.
    enableCoreExtensions: { keymap: false, delete: false },
    editorProps: {
      attributes: { "aria-label": t("Page content"), "aria-multiline": "true", "aria-readonly": String(!editable) },
      scrollMargin: 80,
      scrollThreshold: 40,
    },
  });
  attachMenus(editor);
  return editor;
}
