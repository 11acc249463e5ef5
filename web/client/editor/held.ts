import { Plugin, TextSelection } from "@tiptap/pm/state";
import type { EditorView } from "@tiptap/pm/view";

function draw(view: EditorView): void {
  const { selection } = view.state;
  if (selection.empty || !(selection instanceof TextSelection) || view.hasFocus()) {
    CSS.highlights.delete("held");
    return;
  }
  const [start, end, range] = [view.domAtPos(selection.from), view.domAtPos(selection.to), new Range()];
  range.setStart(start.node, start.offset);
  range.setEnd(end.node, end.offset);
  CSS.highlights.set("held", new Highlight(range));
}

/** Keeps the selection in sight while the focus is elsewhere, as it is still what a request or a link applies to. */
export const heldSelection = (): Plugin =>
  new Plugin({ view: () => ({ update: draw, destroy: () => CSS.highlights.delete("held") }) });
