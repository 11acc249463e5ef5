import { readFile } from "node:fs/promises";
import { corpus, editor, expect, test } from "./support/fixtures.js";

test("by keyboard alone, a member changes language and theme, reads the shortcuts and writes", async ({ stet, as }) => {
  const id = await stet.create("Some text");
  const ana = await as("Ana", id);
  const { keyboard } = ana;
  const focusIn = (part) => expect(ana.locator(`${part}:focus-within`)).toHaveCount(1);
  await keyboard.press("Tab");
  await expect(ana.getByRole("link", { name: "Skip to the content" })).toBeInViewport();
  await keyboard.press("Enter");
  await focusIn("#main");
  await keyboard.press("F6");
  await focusIn("#panel");
  await keyboard.press("F6");
  await focusIn("#sidebar");
  await keyboard.press("?");
  await expect(ana.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("BoldCtrl+B");
  await keyboard.press("Escape");

  await keyboard.press("Control+k");
  await keyboard.type("Settings");
  await expect(ana.getByRole("dialog").getByRole("option").first()).toHaveText("Settings");
  await keyboard.press("Enter");
  await ana.getByRole("link", { name: "Language and theme" }).press("Enter");
  await expect(ana.locator("[data-holds-focus]")).toContainText("As the browser asks");
  await ana.locator("[name=language]").press("End");
  for (const key of ["Tab", "ArrowRight", "ArrowRight", "Tab", "Enter"]) await keyboard.press(key);
  await expect(ana.getByRole("heading", { name: "语言与主题" })).toBeVisible();
  await expect(ana.locator("body")).toHaveCSS("background-color", "rgb(27, 28, 31)");

  await ana.goto(`/d/${id}`);
  await expect(ana.locator("stet-status")).toHaveText("已保存");
  await editor(ana).press("Control+End");
  await keyboard.type("\n/table");
  await expect(ana.getByRole("option", { name: "表格" })).toBeVisible();
});

test("a slow, failing or absent server is shown as such, and the screen stays", async ({ stet, as }) => {
  const ana = await as("Ana", await stet.create("Some text"));
  ana.expected = /status of 502|ERR_FAILED|Failed to fetch/;
  const trash = ana.getByRole("link", { name: "Trash" });
  for (const fail of [(route) => route.fulfill({ status: 502, body: "Bad Gateway" }), (route) => route.abort()]) {
    const asked = new Promise((resolve) => ana.route("**/trash", resolve, { times: 1 }));
    await trash.click();
    await expect(ana.locator("#loading")).toBeVisible();
    await expect(ana.locator("#notices")).toBeHidden();
    await fail(await asked);
    await expect(ana.locator("#notices")).toHaveText(/cannot be reached/);
    await expect(ana.locator("#loading")).toBeHidden();
    await expect(editor(ana)).toHaveText("Some text");
  }
});

test("a long page prints whole, dark on white, with nothing cut off at the side", async ({ stet, as }) => {
  const wide = `| ${"a_long_name | ".repeat(12)}\n|${"-|".repeat(12)}\n\n\`\`\`\n${"a long line ".repeat(30)}\n\`\`\``;
  const text = corpus ? await readFile(`${corpus}/pages/openapi-spec/3.1.1.md`, "utf8") : "Some text.\n\n".repeat(900);
  const id = await stet.create(`${text}\n\n${wide}\n\n> [!note]- Folded\n> Inside the fold`);
  const ana = await as("Ana", id, { colorScheme: "dark", viewport: { width: 680, height: 900 } });
  await editor(ana).pressSequentially("Typed ");
  await ana.emulateMedia({ media: "print" });
  await expect(ana.locator("body")).toHaveCSS("color", "rgb(31, 35, 40)");
  await expect(ana.getByText("Inside the fold")).toBeVisible();
  const cutOff = await editor(ana).evaluate((prose) =>
    [...prose.children, ...prose.querySelectorAll("pre, table")]
      .filter((e) => !e.checkVisibility() || e.scrollWidth > e.clientWidth + 1 || e.getBoundingClientRect().right > 681)
      .map((e) => e.outerHTML.slice(0, 80)),
  );
  expect(cutOff).toEqual([]);
});
