// What the scripts that cmd/bench runs in Chromium share. Each reads its input from stdin and prints its samples.
import { json } from "node:stream/consumers";
import { chromium } from "@playwright/test";
import { launchOptions } from "../e2e/support/browser.js";
import { saved, signIn } from "../e2e/support/fixtures.js";
import { Server } from "../e2e/support/server.js";

export const stet = Object.assign(new Server(), { url: process.env.STET_URL, data: process.env.STET_DATA });

/** A slow machine makes a figure, not a failure. */
export const patience = { timeout: 60_000 };

/** Calls `work` with the input and a function that opens the input's page as a member. */
export async function measure(work) {
  const input = await json(process.stdin);
  const browser = await chromium.launch(launchOptions);
  const open = async (name) => {
    const page = await browser.newPage({ baseURL: stet.url, viewport: { width: 1440, height: 900 } });
    await page.addInitScript(addAfterPaint);
    await page.goto(`/d/${input.id}`);
    await signIn(page, name);
    await saved(page, patience);
    return page;
  };
  try {
    console.log(JSON.stringify(await work(input, open)));
  } finally {
    await browser.close();
  }
}

function addAfterPaint() {
  // A task that is posted from a frame's callback runs once that frame has been styled, laid out and painted.
  window.afterPaint = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => scheduler.postTask(() => resolve(performance.now()), { priority: "user-blocking" })),
    );
}

/** Scrolls to the caret, and waits until the browser has nothing left to do. */
export async function settle(page) {
  await page.locator("stet-page").evaluate(async ({ editor: { view } }) => {
    view.domAtPos(view.state.selection.$head.start()).node.scrollIntoView({ block: "center" });
    await window.afterPaint();
    await new Promise((resolve) => requestIdleCallback(resolve));
  });
}
