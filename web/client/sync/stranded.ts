import type { Node } from "@tiptap/pm/model";
import { Transform } from "@tiptap/pm/transform";
import { textIn } from "./ranges";
import type { Replica } from "./replica";

function texts(doc: Node): string[] {
  const found: string[] = [];
  doc.descendants((node) => {
    if (node.isTextblock) found.push(textIn(node, [{ from: 0, to: node.content.size }]));
    return !node.isTextblock;
  });
  return found.filter((text) => text.trim());
}

/** The text of the blocks that a replica has, sent or not, and the server's page does not. */
export function stranded({ confirmed, pending }: Replica, page: unknown): string {
  const kept = new Set(texts(confirmed.type.schema.nodeFromJSON(page)));
  const { doc } = pending.reduce((tr, { step }) => tr.step(step), new Transform(confirmed));
  return texts(doc)
    .filter((text) => !kept.has(text))
    .join("\n");
}
