import { documentOf, editor, expect, saved, test } from "./support/fixtures.js";
import { emailOf, password } from "./support/server.js";

test("a page can be read before any script runs", async ({ stet, window }) => {
  const id = await stet.create("## 值班\n\n- [x] Read **this**");
  const page = await window({ javaScriptEnabled: false });
  await page.goto(`/d/${id}`);
  await page.locator("[name=email]").fill(emailOf("Mei"));
  await page.locator("[name=password]").fill(password);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "值班" })).toBeVisible();
  await expect(page.locator("stet-page li strong")).toHaveText("this");
});

test("pages are made, named, nested, tabbed, deleted and restored, and others follow", async ({ stet, as }) => {
  const first = await stet.create("Hello", "Handbook");
  const [ana, mei] = await Promise.all([as("Ana", first), as("Mei", first)]);
  await ana.getByRole("button", { name: "Page actions" }).click();
  await ana.getByRole("button", { name: "Add a page inside" }).click();
  await expect(ana.getByLabel("Title", { exact: true })).toBeFocused();
  await ana.keyboard.type("On call 值班\n");
  await expect(editor(ana)).toBeFocused();
  await ana.keyboard.type("First line\nSecond line");
  await saved(ana);
  const tabs = ana.locator("#tabs a");
  await expect(tabs).toHaveText(["Handbook", "On call 值班"]);

  await mei.getByLabel("Show the pages under Handbook").check();
  await mei.locator("#tree").getByRole("link", { name: "On call 值班" }).click();
  await expect(editor(mei)).toContainText("Second line");
  await expect(async () => expect(await documentOf(mei)).toEqual(await documentOf(ana))).toPass();
  await mei.goBack();
  await expect(editor(mei)).toHaveText("Hello");
  await mei.goForward();
  await expect(editor(mei)).toContainText("First line");
  await saved(mei);

  await ana.reload();
  await expect(tabs).toHaveText(["Handbook", "On call 值班"]);
  await ana.getByRole("button", { name: "Page actions" }).click();
  await ana.getByRole("button", { name: "Move to trash" }).click();
  await expect(mei.getByText("This page is in the trash.")).toBeVisible();
  await ana.getByRole("button", { name: "Restore" }).click();
  await expect(editor(ana)).toContainText("First line");
  await expect(mei.getByText("This page is in the trash.")).toBeHidden();

  await ana.getByRole("button", { name: "Close On call" }).click();
  await expect(tabs).toHaveText(["Handbook"]);
  await expect(editor(ana)).toHaveText("Hello");
});

test("keys scroll a page that has just loaded, and its tab keeps the reader's place", async ({ stet, as }) => {
  const id = await stet.create(`${"Text.\n\n".repeat(80)}Far down`, "Long");
  await stet.create("Hello", "Short");
  const ana = await as("Ana", id);
  await ana.keyboard.press("End");
  await expect(editor(ana).getByText("Far down")).toBeInViewport();
  await ana.locator("#tree").getByRole("link", { name: "Short" }).click();
  await expect(editor(ana)).toHaveText("Hello");
  await ana.locator("#tabs").getByRole("link", { name: "Long" }).click();
  await expect(editor(ana).getByText("Far down")).toBeInViewport();
});
