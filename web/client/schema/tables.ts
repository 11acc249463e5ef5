import { Node } from "@tiptap/core";
import type { NodeSpec } from "@tiptap/pm/model";
import { attribute, from } from "./attribute";
import { asGrid, asLines } from "./foreign";
import { meta, metaHTML } from "./meta";

// Fields that prosemirror-tables and the gap cursor read, and that Tiptap has no option for.
const tableSpecs: Record<string, NodeSpec> = {
  table: { tableRole: "table", allowGapCursor: false },
  tableRow: { tableRole: "row", allowGapCursor: false },
  tableCell: { tableRole: "cell" },
  tableHeader: { tableRole: "header_cell" },
};

export const Table = Node.create({
  name: "table",
  group: "block",
  content: "tableRow+",
  isolating: true,
  extendNodeSchema: (extension) => tableSpecs[extension.name] ?? {},
  addAttributes: () => meta,
  parseHTML: () => [{ tag: "div.table:has(> table:only-child), table", contentElement: asGrid }],
  renderHTML: ({ node }) => ["div", { class: "table", ...metaHTML(node) }, ["table", ["tbody", 0]]],
});

export const TableRow = Node.create({
  name: "tableRow",
  content: "(tableCell | tableHeader)+",
  addAttributes: () => meta,
  parseHTML: () => [{ tag: "tr" }],
  renderHTML: ({ node }) => ["tr", metaHTML(node), 0],
});

function cell(name: string, tag: string) {
  const span = attribute({ default: 1, types: ["number"], min: 1, max: 100 });
  return Node.create({
    name,
    content: "inline*",
    isolating: true,
    addAttributes: () => ({
      align: attribute(
        { default: null, types: ["string", "null"], oneOf: ["left", "center", "right"] },
        from("data-align", "align"),
      ),
      // Cells are never merged or sized, but prosemirror-tables needs these three.
      colspan: span,
      rowspan: span,
      colwidth: attribute({ default: null, types: ["numbers", "null"] }),
    }),
    parseHTML: () => [{ tag, contentElement: asLines }],
    renderHTML: ({ node }) => [tag, { "data-align": node.attrs.align }, 0],
  });
}

export const TableCell = cell("tableCell", "td");
export const TableHeader = cell("tableHeader", "th");
