// HTML from elsewhere nests more freely than the schema. These functions reshape a pasted
// element just before ProseMirror reads its content, so that no text falls out of its block.

const blocks = "p,div,li,ul,ol,h1,h2,h3,h4,h5,h6,pre,blockquote,table,tbody,thead,tfoot,tr,td,th,figure,hr,aside";
const widestSpan = 100;

/** A wrapper must begin with a paragraph: this gives it an empty one if it begins with another block. */
export function withLead(wrapper: HTMLElement): HTMLElement {
  const first = [...wrapper.childNodes].find((node) => node instanceof Element || node.textContent?.trim());
  if (first instanceof Element && first.matches(blocks) && !first.matches("p, div:not(.table, .embed, .footnote)")) {
    wrapper.prepend(wrapper.ownerDocument.createElement("p"));
  }
  return wrapper;
}

/** A cell holds one run of text: blocks inside it become lines. */
export function asLines(cell: HTMLElement): HTMLElement {
  for (const block of cell.querySelectorAll(blocks)) {
    if (block.nextElementSibling || block.nextSibling?.textContent?.trim()) {
      block.after(cell.ownerDocument.createElement("br"));
    }
    block.replaceWith(...block.childNodes);
  }
  return cell;
}

/** Cells are never merged: each place that a merged cell covered gets an empty cell, and so do short rows. */
export function asGrid(element: HTMLElement): HTMLElement {
  const table = element instanceof HTMLTableElement ? element : element.querySelector("table");
  if (!table) return element;
  const rows = [...table.rows];
  const covered: number[] = [];
  for (const row of rows) {
    for (let column = 0; column < Math.max(row.cells.length, covered.length); column++) {
      const cell = covered[column] || !row.cells[column] ? row.insertCell(column) : row.cells[column];
      if (!cell) continue;
      covered[column] = Math.max((covered[column] ?? 0) - 1, cell.rowSpan - 1);
      for (let extra = 1; extra < Math.min(cell.colSpan, widestSpan); extra++) {
        row.insertCell(column + extra).rowSpan = cell.rowSpan;
      }
    }
  }
  const body = table.ownerDocument.createElement("tbody");
  for (const row of rows) {
    while (row.cells.length < covered.length) row.insertCell();
    body.append(row);
  }
  return body;
}
