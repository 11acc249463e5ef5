// Times opening a page, finding it, and pasting its Markdown into a new one.
import assert from "node:assert/strict";
import { paste } from "../e2e/support/clipboard.js";
import { editor, expect, saved } from "../e2e/support/fixtures.js";
import { measure, patience, stet } from "./browser.js";

function watchOpening() {
  window.editable = new Promise((resolve) => addEventListener("stet:ready", () => resolve(window.afterPaint())));
  window.painted = new Promise((resolve) =>
    new PerformanceObserver((list) => {
      const [paint] = list.getEntriesByName("first-contentful-paint");
      if (paint) resolve(paint.startTime);
    }).observe({ type: "paint", buffered: true }),
  );
}

/** Times from the next event of a kind until the frame in which `count` elements match a selector. */
function watch([kind, selector, count]) {
  const began = new Promise((resolve) => addEventListener(kind, () => resolve(performance.now()), true));
  const shown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (document.querySelectorAll(selector).length < count) return;
      observer.disconnect();
      resolve(window.afterPaint());
    });
    observer.observe(document, { childList: true, subtree: true });
  });
  window.took = Promise.all([began, shown]).then(([from, to]) => to - from);
}

await measure(async ({ id, source, texts, count }, open) => {
  const page = await open("Ana");
  await page.addInitScript(watchOpening);
  const taken = { painted: [], editable: [], found: [], pasted: [] };
  for (let round = 0; round < count; round++) {
    await page.goto(`/d/${id}`);
    taken.painted.push(await page.evaluate(() => window.painted));
    taken.editable.push(await page.evaluate(() => window.editable));
    await expect(editor(page).locator("> p")).toHaveCount(texts.length, patience);

    const blank = await stet.create("", `Quokka${round}`);
    await page.locator("#search-link").click();
    await page.evaluate(watch, ["input", ".search-box [role=option] mark", 1]);
    await page.keyboard.insertText(`quokka${round}`);
    taken.found.push(await page.evaluate(() => window.took));
    await page.keyboard.press("Enter");
    await expect(page.locator("stet-page")).toHaveAttribute("data-page", blank, patience);

    await editor(page).click();
    await page.evaluate(watch, ["paste", "stet-page .ProseMirror > p", texts.length]);
    await paste(page, { "text/plain": source });
    taken.pasted.push(await page.evaluate(() => window.took));
    await saved(page, patience);
    assert.deepEqual(
      (await stet.blocks(blank)).map((block) => block.text),
      texts,
    );
  }
  return taken;
});
