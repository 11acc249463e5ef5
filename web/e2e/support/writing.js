import { editor, expect, saved } from "./fixtures.js";

export const option = (page, name) => page.getByRole("option", { name, exact: true });

export const line = (page, text) => editor(page).getByText(text, { exact: true });

/** Types text, and presses the keys that are named in braces: "one{Enter}two". */
export async function write(page, script) {
  for (const [i, part] of script.split(/[{}]/).entries()) {
    if (i % 2) await page.keyboard.press(part);
    else await page.keyboard.type(part);
  }
}

/** Clicks at the end of a line of text, and waits until the editor knows of it. */
export async function clickIn(page, text) {
  await line(page, text).click();
  await page.keyboard.press("End");
  const before = ({ editor: { state } }) => state.selection.empty && state.selection.$from.nodeBefore?.text;
  await expect.poll(() => page.locator("stet-page").evaluate(before)).toBe(text);
}

/** Waits until the server holds this Markdown. */
export async function expectStored(stet, id, markdown) {
  await expect.poll(async () => (await stet.markdown(id)).trim()).toBe(markdown);
}

/** The stored blocks, by their text. */
export async function storedBlocks(stet, id, page) {
  if (page) await saved(page);
  return Object.fromEntries((await stet.blocks(id)).map((block) => [block.text, block]));
}

/** Points at a block, and returns the grip that appears beside it. */
export async function gripOf(page, block) {
  await (typeof block === "string" ? line(page, block) : block).hover();
  return page.getByRole("button", { name: "Drag, or click for the block menu" });
}

/** Drags a block by its grip to just above or below a line, and `across` pixels to the right. */
export async function drag(page, text, side, target, { across = 0, meanwhile } = {}) {
  const grip = await (await gripOf(page, text)).boundingBox();
  const to = await line(page, target).boundingBox();
  await page.mouse.move(grip.x + 8, grip.y + 12);
  await page.mouse.down();
  await page.mouse.move(grip.x + 8 + across, side === "above" ? to.y + 3 : to.y + to.height - 3, { steps: 3 });
  await expect(page.locator(".drop-line")).toBeVisible();
  await meanwhile?.();
  await page.mouse.up();
}

/** Chromium's own input method events. */
export async function inputMethod(page) {
  const session = await page.context().newCDPSession(page);
  return {
    compose: (text) =>
      session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length }),
    commit: (text) => session.send("Input.insertText", { text }),
    /** A key that the input method takes for itself. */
    press: (key) => session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, windowsVirtualKeyCode: 229 }),
  };
}
