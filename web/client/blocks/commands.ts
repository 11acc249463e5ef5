// What menus and toolbars call to add a rich block at the selection.
import type { Editor } from "@tiptap/core";
import { TextSelection } from "@tiptap/pm/state";
import { gapAt } from "./held";

export { pickFiles } from "./attachments";
export { insertEmbed } from "./embed";
export { insertFootnote } from "./footnote";
export { insertInlineMath } from "./math";

const firstDiagram = "flowchart LR\n  Draft --> Review --> Publish";

export function insertMermaid({ view }: Editor): void {
  if (!view.editable) return;
  const { tr, schema, selection } = view.state;
  const diagram = schema.node("codeBlock", { language: "mermaid" }, schema.text(firstDiagram));
  const pos = gapAt(selection.$to);
  tr.insert(pos, diagram).setSelection(TextSelection.create(tr.doc, pos + diagram.nodeSize - 1));
  view.dispatch(tr.scrollIntoView());
  view.focus();
}
