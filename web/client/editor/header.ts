import type { Node, NodeRange } from "@tiptap/pm/model";
import type { Transaction } from "@tiptap/pm/state";

export function hasHeader(table: Node): boolean {
  return table.child(0).child(0).type.name === "tableHeader";
}

/** Makes the first row of the table whose content begins at `start` a header or not, and every other row plain. */
export function setHeader(tr: Transaction, start: number, on: boolean): void {
  tr.doc.resolve(start).parent.forEach((row, rowOffset, index) => {
    const type = row.type.schema.nodes[on && index === 0 ? "tableHeader" : "tableCell"];
    row.forEach((cell, offset) => {
      if (cell.type !== type) tr.setNodeMarkup(start + rowOffset + 1 + offset, type, cell.attrs);
    });
  });
}

/** Runs a change to blocks. If they are rows, whichever row is then the first takes over as the header. */
export function keepingHeader(tr: Transaction, blocks: NodeRange | null, change: () => void): void {
  change();
  if (blocks?.parent.type.name === "table") setHeader(tr, blocks.$from.start(blocks.depth), hasHeader(blocks.parent));
}
