// The two ends of the text, and the gaps beside tables, images and code, where there is no line to write on yet.
import type { Editor } from "@tiptap/core";
import { GapCursor } from "@tiptap/pm/gapcursor";
import { type Command, NodeSelection, Selection, type Transaction } from "@tiptap/pm/state";
import { isProse } from "./join";
import { insertAndEnter } from "./outline";

export const upToTitle: Command = ({ doc, selection }, _, view) => {
  const title = document.querySelector<HTMLTextAreaElement>("#title");
  const first = Selection.atStart(doc);
  const onFirstLine = selection.empty && selection.$from.sameParent(first.$from) && view?.endOfTextblock("up");
  if (!title || !(selection instanceof GapCursor ? selection.from === 0 : onFirstLine)) return false;
  title.focus();
  title.setSelectionRange(title.value.length, title.value.length);
  return true;
};

/** Puts the cursor at an end of the text, where typing replaces no image and lands in no front matter. */
export function focusEdge({ view }: Editor, edge: "start" | "end"): void {
  const { doc, tr } = view.state;
  const start = doc.child(0).type.name === "frontMatter" ? doc.child(0).nodeSize : 0;
  const $edge = doc.resolve(edge === "start" ? start : doc.content.size);
  const near = Selection.near($edge, edge === "start" ? 1 : -1);
  view.dispatch(tr.setSelection(isProse(near.$from) ? near : new GapCursor($edge)));
  view.focus();
}

/** Makes a line to type on: in a gap, or below a selected image, which a key would otherwise replace. */
export function fillGap(tr: Transaction): boolean {
  const { selection } = tr;
  if (!(selection instanceof GapCursor || (selection instanceof NodeSelection && selection.node.isBlock))) return false;
  insertAndEnter(tr, selection.to);
  return true;
}

/** Backspace and Delete step from a gap into the text beside it, as they do from a line. */
export const leaveGap = (direction: 1 | -1) => (tr: Transaction) => {
  if (!(tr.selection instanceof GapCursor)) return false;
  tr.setSelection(Selection.near(tr.selection.$from, direction));
  return true;
};
