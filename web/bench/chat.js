// Times an exact edit from Enter in the chat box until the page shows it.
import assert from "node:assert/strict";
import { editor, expect, select, textOf } from "../e2e/support/fixtures.js";
import { measure, settle, stet } from "./browser.js";

function watch(prose, added) {
  const pressed = new Promise((resolve) =>
    addEventListener("keydown", (event) => resolve(event.timeStamp), { capture: true, once: true }),
  );
  const shown = new Promise((resolve) => {
    const observer = new MutationObserver((records) => {
      if (!records.some(({ addedNodes }) => [...addedNodes].some((node) => node.textContent.includes(added)))) return;
      observer.disconnect();
      resolve(window.afterPaint());
    });
    observer.observe(prose, { childList: true, subtree: true });
  });
  const late = new Promise((_, reject) => setTimeout(reject, 15_000, new Error("the edit was never shown")));
  window.took = Promise.race([Promise.all([pressed, shown]).then(([from, to]) => to - from), late]);
}

await measure(async ({ id, mode, requests, first, added, after, count }, open) => {
  const page = await open("Ana");
  const box = page.locator("stet-composer textarea");
  const original = await textOf(page);
  await page.locator("stet-composer [name=mode]").selectOption(mode);
  await select(page, first, "start");
  const samples = [];
  for (let round = 0; round <= count; round++) {
    await box.fill(requests[round % requests.length]);
    await settle(page);
    await editor(page).evaluate(watch, added);
    await page.keyboard.press("Enter");
    samples.push(await page.evaluate(() => window.took));

    await expect(box).toHaveValue("");
    await expect(page.locator("#chat .working")).toHaveCount(0);
    const run = await page.locator(".exchange").last().getAttribute("data-run");
    if (mode === "review") {
      await expect(editor(page).locator(".change.edited, .change.added, .change.removed")).toHaveCount(3);
      await stet.api(`/shadows/${await page.locator("#review [name=shadow]").inputValue()}/accept`, {});
      await expect(page.locator("#review-bar")).toHaveCount(0);
    }
    assert.deepEqual(
      (await stet.blocks(id)).map((block) => block.text),
      after,
    );
    await stet.api(`/runs/${run}/undo`, {});
    await expect.poll(async () => (await textOf(page)) === original).toBe(true);
    await expect(page.locator(".exchange").last()).toContainText("Redo");
  }
  return samples.slice(1);
});
