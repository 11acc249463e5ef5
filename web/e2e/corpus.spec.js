import { readdirSync } from "node:fs";
import { join } from "node:path";
import { corpus, expect, test } from "./support/fixtures.js";

const root = corpus ? join(corpus, "pages") : join(import.meta.dirname, "../../domain/doc/doctest");
const folders = corpus ? readdirSync(root) : ["pages"];

for (const folder of folders) {
  test(`every page of ${folder} imports and opens in the editor as it is stored`, async ({ stet, as }) => {
    test.setTimeout(600_000);
    const source = join(root, folder);
    const pages = await stet.import(source);
    const files = readdirSync(source, { recursive: true }).filter((name) => name.endsWith(".md"));
    expect(pages.length).toBeGreaterThanOrEqual(files.length);

    // A small window hides the tree and the panel, which would be drawn again for each page.
    const browser = await as("Mei", pages[0].id, { viewport: { width: 600, height: 400 } });
    for (const { id, title } of pages) {
      const { content } = await stet.op("export_document", { document_id: id, output_format: "snapshot" });
      const whole = await browser.evaluate(
        async ([id, snapshot]) => {
          await window.htmx.ajax("GET", `/d/${id}`, { target: "#main" });
          const { editor, dataset } = document.querySelector("stet-page");
          editor.state.doc.check();
          return dataset.page === id && editor.state.doc.eq(editor.schema.nodeFromJSON(JSON.parse(snapshot).page));
        },
        [id, content],
      );
      expect(whole, title).toBe(true);
    }
    for (const { id, title } of pages) {
      expect((await stet.op("document_info", { document_id: id })).version, `opening ${title} wrote to it`).toBe(1);
    }
  });
}
