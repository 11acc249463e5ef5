import type { Editor } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { Plugin, PluginKey } from "@tiptap/pm/state";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import { unfoldMarked } from "../blocks/callout";
import type { Placed } from "../editor/ids";
import { isRemote } from "../sync/replica";
import { t } from "../words";
import { notify } from "../workspace/notices";
import { openPage } from "../workspace/screen";

const key = new PluginKey<DecorationSet>("linked");

/** Marks the block that a link led to, until its reader moves the cursor or types. */
export function linkedBlock(): Plugin {
  return new Plugin({
    key,
    state: {
      init: () => DecorationSet.empty,
      apply(tr, mark: DecorationSet) {
        const movedOn = !isRemote(tr) && (tr.docChanged || tr.selectionSet);
        return tr.getMeta(key) ?? (movedOn ? DecorationSet.empty : mark.map(tr.mapping, tr.doc));
      },
    },
    props: { decorations: (state) => key.getState(state) },
  });
}

export const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** The block with that id or, for links written elsewhere, the first heading with those words. */
function findBlock(doc: Node, name: string): Placed | undefined {
  const letters = lettersOf(name);
  let block: Placed | undefined;
  let heading: Placed | undefined;
  doc.descendants((node, pos) => {
    if (node.attrs.id === name) block = { node, pos };
    else if (!heading && node.type.name === "heading" && lettersOf(node.textContent) === letters)
      heading = { node, pos };
    return !block && !node.isTextblock;
  });
  return block ?? heading;
}

export function reveal(editor: Editor, name: string, where: ScrollLogicalPosition): boolean {
  const { view } = editor;
  const { doc, tr } = view.state;
  const block = findBlock(doc, name);
  if (!block) return false;
  const mark = Decoration.node(block.pos, block.pos + block.node.nodeSize, { class: "linked" });
  view.dispatch(tr.setMeta(key, DecorationSet.create(doc, [mark])));
  unfoldMarked(editor);
  const shown = view.nodeDOM(block.pos) as HTMLElement;
  shown.scrollIntoView({ block: shown.offsetHeight > innerHeight / 2 ? "start" : where });
  return true;
}

/** The fragment of the address. Unlike decodeURIComponent, this takes a stray percent sign as it is. */
export function linkedName(): string | null {
  return new URLSearchParams(`name=${location.hash.slice(1).replaceAll("&", "%26")}`).get("name");
}

/** Scrolls to the block that the address names. */
export function revealLinked(): void {
  const editor = openPage()?.editor;
  const name = linkedName();
  if (editor && name && !reveal(editor, name, "center")) notify(t("The linked block is no longer on this page."));
}

document.addEventListener("stet:ready", () => requestAnimationFrame(revealLinked));
addEventListener("hashchange", revealLinked);
