import { readdirSync } from "node:fs";
import { join } from "node:path";
import { corpus, editor, expect, open } from "../support/fixtures.js";

const nested = (children) => `(${children.sort().join("")})`;

/** The tree that a folder's Markdown files make, as brackets. `Guide.md` and `Guide/` are one page. */
export function shapeOnDisk(folder) {
  const pages = new Map();
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const under = entry.isDirectory() ? shapeOnDisk(join(folder, entry.name)) : "()";
    const name = entry.name.replace(/\.md$/, "");
    if (under !== "()" || (name !== entry.name && !pages.has(name))) pages.set(name, under);
  }
  return nested([...pages.values()]);
}

export const shapeOf = (pages, parent = null) =>
  nested(pages.filter((page) => (page.parent_id || null) === parent).map(({ id }) => shapeOf(pages, id)));

export const loads = (image) =>
  expect(async () => {
    await image.scrollIntoViewIfNeeded();
    expect(await image.evaluate((element) => element.naturalWidth)).toBeGreaterThan(1);
  }).toPass({ timeout: 15_000 });

const follow = async (page, words, id) => {
  await editor(page).getByRole("link", { name: words, exact: true }).first().click();
  await expect(page).toHaveURL(new RegExp(`/d/${id}`));
};

export async function importPages(week) {
  const { stet, look, ana } = week;
  let pages = await stet.pages();
  const bring = async (path) => {
    const known = new Set(pages.map(({ id }) => id));
    const { stderr: report } = await stet.run(["import", join(corpus, path), "--token", await stet.token("Ana")]);
    pages = await stet.pages();
    const added = pages.filter(({ id }) => !known.has(id));
    if (path.startsWith("pages/")) {
      const atTop = added.filter(({ parent_id }) => !parent_id);
      expect(atTop.map(({ title }) => `pages/${title}`)).toEqual([path]);
      expect(shapeOf(added, atTop[0].id), path).toBe(shapeOnDisk(join(corpus, path)));
    }
    return { report, added };
  };
  const vault = await bring("pages/obsidian-tasks-vault");
  const tidb = await bring("pages/tidb-docs-zh");
  await bring("pages/engineering-playbook");
  await bring("exports/notion-markdown-csv/Notion.Test.Export.zip");
  expect(vault.report).toContain("date-picker-2.png");
  expect(pages.filter(({ title }) => /[0-9a-f]{32}$/.test(title))).toEqual([]);

  const idOf = (title) => {
    const found = pages.filter((page) => page.title === title);
    expect(found, title).toHaveLength(1);
    return found[0].id;
  };
  Object.assign(week, { idOf, tidb: tidb.added });
  const pictures = editor(ana).locator("img[src*='/files/']");

  await open(ana, idOf("Editing Dates"));
  await loads(editor(ana).locator("img[src$='/date-picker-1.png']"));
  await look(ana, "editing-dates");
  await follow(ana, "Postpone", idOf("Postponing"));

  await open(ana, idOf("On Completion"));
  await expect(pictures).toHaveCount(2);
  for (const picture of await pictures.all()) await loads(picture);
  await look(ana, "on-completion");

  await open(ana, idOf("RocksDB 简介"));
  await loads(editor(ana).locator("img[src$='/tikv-rocksdb.png']"));
  await open(ana, idOf("TiDB 简介"));
  await look(ana, "overview");
  await follow(ana, "TiFlash", idOf("TiFlash 简介"));

  const [parent, child] = [idOf("Getting Started on Mobile"), idOf("Example sub page")];
  expect(pages.find(({ id }) => id === child).parent_id).toBe(parent);
  await open(ana, parent);
  await look(ana, "notion");
  await follow(ana, "Example sub page", child);
  await open(ana, idOf("Habit Tracker"));
  await expect(editor(ana).locator("tr:has(td)")).toHaveCount(269);
  await look(ana, "habit-tracker");
}
