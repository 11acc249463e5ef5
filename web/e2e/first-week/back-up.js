import { existsSync, readdirSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import querystring from "node:querystring";
import { button, editor, expect, open, signIn, test, typeAfter } from "../support/fixtures.js";
import { loads, shapeOf, shapeOnDisk } from "./import.js";

/** All that a backup must keep and the API can tell, as each token sees it. */
async function stateOf(stet, tokens) {
  const pages = await stet.pages();
  const state = { pages, texts: [], views: [] };
  for (const { id } of pages) state.texts.push(await stet.markdown(id));
  for (const token of tokens) {
    state.views.push(await stet.call(token, "/tools"), await stet.call(token, "/documents?limit=1000"));
    for (const query of ["taskwarrior", "编排"]) {
      const { results } = await stet.call(token, "/ops", { operation: "search_documents", query, limit: 50 });
      state.views.push(new Set(results));
    }
  }
  return state;
}

export async function backUp(week) {
  const { stet, window, provider, look, mei, idOf, notes, renamer, pending } = week;
  const [backup, restored] = ["backup", "restored"].map((name) => test.info().outputPath(name));
  const tokens = [await stet.token("Ana"), await stet.token("Vic"), renamer.token];
  const before = await stateOf(stet, tokens);
  await stet.command(["backup", backup]);

  await open(mei, notes);
  await typeAfter(mei, "Agreed.", " Nothing is lost.");
  await stet.stop("SIGKILL");
  await mei.close();
  await stet.start();
  expect(await stet.markdown(notes)).toContain("Nothing is lost.");
  await stet.stop();
  await stet.command(["verify"]);

  await rm(stet.data, { recursive: true });
  stet.data = restored;
  await stet.command(["restore", backup]);
  await stet.command(["verify"]);
  await stet.start();
  expect(await stateOf(stet, tokens)).toEqual(before);

  const page = await window();
  await page.goto(pending);
  await signIn(page, "Mei");
  await button(page, "Accept all").click();
  await expect.poll(() => stet.markdown(idOf("Definition of Done"))).toContain("fit for production");
  await page.goto(`/runs/${renamer.run}`);
  await look(page, "run");
  await button(page.locator("#main"), "Undo this run").click();
  await button(page.getByRole("dialog"), /^Undo \d+ changes$/).click();
  await expect(button(page.locator("#main"), "Redo")).toBeVisible();
  for (const [id, original] of renamer.originals) expect(await stet.markdown(id)).toBe(original);

  await page.context().clearCookies();
  await page.goto(`/d/${idOf("RocksDB 简介")}`);
  await provider.enter(page, "Bo");
  await loads(editor(page).locator("img[src$='/tikv-rocksdb.png']"));
  await leave(stet, before);
}

async function leave(stet, { pages, texts }) {
  const folder = test.info().outputPath("export");
  await stet.command(["export", folder, "--token", await stet.token("Ana")]);
  expect(shapeOnDisk(folder)).toBe(shapeOf(pages));
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".md"));
  expect(files).toHaveLength(pages.length);
  expect(readFileSync(join(folder, "tidb-docs-zh", "TiDB 简介.md"), "utf8")).toContain("协同编辑");

  let whole = 0;
  for (const file of files) {
    const text = readFileSync(join(folder, file), "utf8");
    expect(text, file).not.toMatch(/\/(d|files)\/[A-Z0-9]{12}\b/);
    for (const [, address] of text.matchAll(/\]\(([^\s)#:]*)[)#\s]/g))
      if (existsSync(join(folder, dirname(file), querystring.unescape(address)))) whole++;
  }
  expect(whole).toBeGreaterThanOrEqual(texts.join().match(/\]\(\/(d|files)\//g).length);
}
