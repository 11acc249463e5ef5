// Times each key from its event until the frame that shows it has been painted.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, saved, select, textOf } from "../e2e/support/fixtures.js";
import { measure, settle, stet } from "./browser.js";

// Ten keys a second, and out of step with the frames.
const keyEveryMs = 103;

function watch() {
  const pressed = [];
  window.took = [];
  addEventListener("keydown", (event) => pressed.push(event.timeStamp), true);
  addEventListener("input", () => {
    const from = pressed.shift();
    window.took.push(window.afterPaint().then((to) => to - from));
  });
}

/** Sends keys on a fixed schedule, so that a stall is counted for every key that it holds up. */
async function type(page, text, start) {
  const devtools = await page.context().newCDPSession(page);
  await Promise.all(
    [...text].map(async (key, i) => {
      await sleep(start + i * keyEveryMs - Date.now());
      await Promise.all([
        devtools.send("Input.dispatchKeyEvent", { type: "keyDown", key, text: key }),
        devtools.send("Input.dispatchKeyEvent", { type: "keyUp", key }),
      ]);
    }),
  );
  await saved(page);
}

await measure(async ({ id, at, otherAt, text }, open) => {
  const places = otherAt ? [at, otherAt] : [at];
  const pages = [];
  for (const [i, place] of places.entries()) {
    pages.push(await open(["Ana", "Mei"][i]));
    await select(pages[i], place, "blockEnd");
    await settle(pages[i]);
  }
  const typed = (before) => (places.includes(before) ? before + text : before);
  const stored = async () => (await stet.blocks(id)).map((block) => block.text);
  const wantStored = (await stored()).map(typed);
  const wantShown = (await textOf(pages[0])).split("\n").map(typed).join("\n");

  await pages[0].evaluate(watch);
  await Promise.all(pages.map((page, i) => type(page, text, Date.now() + 200 + (i * keyEveryMs) / 2)));
  const samples = await pages[0].evaluate(() => Promise.all(window.took));

  assert.equal(samples.length, text.length);
  for (const page of pages) await expect.poll(async () => (await textOf(page)) === wantShown).toBe(true);
  assert.deepEqual(await stored(), wantStored);
  return samples;
});
