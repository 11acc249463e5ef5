import { test as base, expect } from "@playwright/test";
import { Cluster, postgres } from "./cluster.js";
import { startProxy } from "./proxy.js";
import { emailOf, password, Server } from "./server.js";
import { enter } from "./team.js";

export { expect };

export const corpus = process.env.STET_CORPUS;

// Chromium itself logs each connection that a stopped server refuses; no script can prevent that.
const outage =
  /ERR_(CONNECTION_(REFUSED|RESET|CLOSED)|SOCKET_NOT_CONNECTED|EMPTY_RESPONSE|INTERNET_DISCONNECTED)|^WebSocket connection to .* failed|Failed to fetch|status of 502/;

const remoteImage = /ERR_NAME_NOT_RESOLVED/;

export const test = base.extend({
  /** A server with no members. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  fresh: async ({}, use) => {
    const kind = postgres ? Cluster : Server;
    const server = await kind.start(process.env.STET_PROXY ? await startProxy(process.env.STET_PROXY) : undefined);
    await use(server);
    await server.remove();
  },

  /** A server with Ana as its admin and Mei as an editor. */
  stet: async ({ fresh }, use) => {
    await fresh.addMember("Ana", "admin");
    await fresh.addMember("Mei");
    await use(fresh);
  },

  /** Opens a browser of its own. Any warning or error in its console fails the test, unless it matches page.expected. */
  window: async ({ browser, fresh, viewport }, use) => {
    const contexts = [];
    const complaints = [];
    await use(async (options = {}) => {
      const context = await browser.newContext({
        baseURL: fresh.url,
        viewport,
        ignoreHTTPSErrors: !!fresh.proxy,
        ...options,
      });
      contexts.push(context);
      const page = await context.newPage();
      page.on("pageerror", (error) => complaints.push(error.stack));
      page.on("console", (message) => {
        const text = message.text();
        const excused = (fresh.down && outage.test(text)) || remoteImage.test(text) || page.expected?.test(text);
        if (["warning", "error"].includes(message.type()) && !excused) complaints.push(`${page.url()}: ${text}`);
      });
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(complaints).toEqual([]);
  },

  /** Signs a member in, in a browser of their own, and opens a page if given its id. */
  as: async ({ window }, use) => {
    await use(async (name, id, options) => {
      const page = await enter(await window(options), name);
      await page.goto(id ? `/d/${id}` : "/");
      await expect(page.locator("#main")).toBeVisible();
      if (id) await saved(page);
      return page;
    });
  },
});

export async function signIn(page, name) {
  await page.locator("[name=email]").fill(emailOf(name));
  await page.locator("[name=password]").fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
  await expect(page.locator("#main")).toBeVisible();
}

export const editor = (page) => page.locator("stet-page .ProseMirror");

export const saved = (page, options) =>
  expect(page.locator("stet-status")).toHaveAttribute("data-state", "saved", options);

export async function open(page, id) {
  await page.goto(`/d/${id}`);
  await saved(page);
}

export const button = (within, name) => within.getByRole("button", { name, exact: true });

export const fitsScreen = (page) =>
  page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll(".scroller")].every((e) => e.scrollWidth <= e.clientWidth),
  );

/** The editor's document, without overlays or cursors. */
export const documentOf = (page) => page.locator("stet-page").evaluate((element) => element.editor.getJSON());

export const textOf = (page) =>
  page.locator("stet-page").evaluate(({ editor: { state } }) => state.doc.textBetween(0, state.doc.content.size, "\n"));

/** Selects text in the editor. Then `edge` may put the caret at its "start" or "end", or at its "blockEnd". */
export async function select(page, text, edge) {
  await page.locator("stet-page").evaluate(
    ({ editor }, [text, edge]) => {
      let range;
      editor.state.doc.descendants((node, pos) => {
        const at = node.isTextblock && !range ? node.textBetween(0, node.content.size, "", "\0").indexOf(text) : -1;
        if (at >= 0)
          range = { start: pos + 1 + at, end: pos + 1 + at + text.length, blockEnd: pos + node.nodeSize - 1 };
      });
      if (!range) throw new Error(`the editor does not have ${text}`);
      editor.commands.setTextSelection(edge ? range[edge] : { from: range.start, to: range.end });
      editor.view.focus();
    },
    [text, edge],
  );
}

export async function typeAfter(page, text, typed, edge = "blockEnd") {
  await select(page, text, edge);
  await page.keyboard.type(typed);
  await saved(page);
}

export async function ask(page, request) {
  const box = page.getByLabel("Message to the assistant");
  await box.fill(request);
  await box.press("Enter");
  await expect(box).toHaveValue("");
  const exchange = page.locator(".exchange").last();
  await expect(exchange.locator(".request")).toHaveText(request);
  return exchange;
}

/** Points at the change that shows this text on the page, and presses one of its buttons. */
export async function decide(page, text, button) {
  const change = editor(page).locator(".change", { hasText: text });
  const id = await change.first().getAttribute("data-change");
  await change.first().hover();
  await page.locator(`#controls-${id}`).getByRole("button", { name: button, exact: true }).click();
  if (button === "Accept" || button === "Reject") await expect(page.locator(`#controls-${id}`)).toHaveCount(0);
}
