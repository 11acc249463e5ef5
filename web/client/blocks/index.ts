// The rich blocks, as the editor takes them in.
import type { Editor } from "@tiptap/core";
import { keydownHandler } from "@tiptap/pm/keymap";
import { type EditorState, NodeSelection, Plugin } from "@tiptap/pm/state";
import { Decoration, DecorationSet, type EditorProps } from "@tiptap/pm/view";
import { inLead } from "../editor/outline";
import { dropsAroundText } from "./attachments";
import { calloutView } from "./callout";
import { codeView } from "./code";
import { embedView } from "./embed";
import { frontMatterView, htmlView } from "./folded";
import { footnoteView, referenceView } from "./footnote";
import { heldPlaces } from "./held";
import { highlighting } from "./highlight";
import { editAltText, imageView } from "./image";
import { inlineMathView, mathBlockView } from "./math";
import type { Draw } from "./view";
import { wikiLinkView } from "./wiki-link";

export const blockViews: Record<string, Draw> = {
  callout: calloutView,
  codeBlock: codeView,
  embed: embedView,
  footnote: footnoteView,
  footnoteRef: referenceView,
  frontMatter: frontMatterView,
  htmlBlock: htmlView,
  image: imageView,
  inlineMath: inlineMathView,
  mathBlock: mathBlockView,
  wikiLink: wikiLinkView,
};

/** Marks the blocks that must open for the cursor to be seen: its source, an empty lead, and callouts of which it is in the body. */
function opened({ doc, selection: { $head } }: EditorState): DecorationSet | null {
  const around: Decoration[] = [];
  for (let depth = $head.depth; depth > 0; depth--) {
    const { type, childCount } = $head.node(depth);
    const isEmptyLead = childCount === 0 && inLead($head);
    if (type.spec.code || isEmptyLead || (type.name === "callout" && $head.index(depth) > 0)) {
      around.push(Decoration.node($head.before(depth), $head.after(depth), { class: "editing" }, { editing: true }));
    }
  }
  return around.length > 0 ? DecorationSet.create(doc, around) : null;
}

/** Does what a click on the inline node at `pos` does. */
function openLeaf(editor: Editor, pos: number): boolean {
  const name = editor.state.doc.nodeAt(pos)?.type.name;
  if (name === "inlineImage") editAltText(editor, pos);
  else if (name === "inlineMath" || name === "footnoteRef") (editor.view.nodeDOM(pos) as HTMLElement).click();
  else return false;
  return true;
}

/** Presses a button of the nearest block around the selection that has one. */
function press({ state: { selection }, view }: Editor, button: string): boolean {
  const { $from, from } = selection;
  const around = Array.from({ length: $from.depth }, (_, i) => $from.before($from.depth - i));
  for (const pos of selection instanceof NodeSelection ? [from, ...around] : around) {
    const dom = view.nodeDOM(pos);
    const found = dom instanceof Element && dom.querySelector<HTMLElement>(`:scope > .block-tools > ${button}`);
    if (!found) continue;
    found.click();
    return true;
  }
  return false;
}

export function richBlocks(editor: Editor): Plugin[] {
  const openSelected = ({ selection }: EditorState) =>
    selection instanceof NodeSelection && openLeaf(editor, selection.from);
  const openBeside = ({ selection: { empty, from, $from } }: EditorState) =>
    empty && $from.parentOffset > 0 && openLeaf(editor, from - 1);
  const props: EditorProps = {
    decorations: opened,
    handleKeyDown: keydownHandler({
      Enter: (state) => state.selection.$from.parent.isTextblock && openSelected(state),
      "Alt-Enter": (state) => openSelected(state) || openBeside(state) || press(editor, ".main"),
      "Alt-Shift-Enter": () => press(editor, ".folding:not([hidden])"),
    }),
    handleDoubleClickOn: (_view, _at, { type }, pos) => {
      if (type.name === "image" || type.name === "inlineImage") editAltText(editor, pos);
    },
  };
  return [new Plugin({ props }), heldPlaces(), highlighting(), dropsAroundText()];
}
