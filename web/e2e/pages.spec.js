import { paste } from "./support/clipboard.js";
import { editor, expect, saved, signIn, test } from "./support/fixtures.js";

const branch = (page, title) => page.locator("#tree").getByRole("link", { name: title, exact: true });
const titles = (page) => page.locator("#tree a");

async function command(page, name) {
  await page.locator("#search-link").click();
  await page.keyboard.type(name);
  await page.getByRole("option", { name, exact: true }).click();
}

test("pages move by dragging, by keys and by a dialog, and others follow", async ({ stet, as }) => {
  const first = await stet.create("Text", "One");
  for (const title of ["Two", "Three"]) await stet.create("", title);
  const [ana, mei] = await Promise.all([as("Ana", first), as("Mei", first)]);

  await branch(ana, "Three").dragTo(branch(ana, "One"), { targetPosition: { x: 10, y: 2 } });
  await expect(titles(mei)).toHaveText(["Three", "One", "Two"]);
  await branch(ana, "One").dragTo(branch(ana, "Two"));
  await expect(ana.locator("#tree li li a")).toHaveText(["One"]);
  await expect(mei.locator(".crumbs a").last()).toHaveText("Two");

  await branch(ana, "Three").focus();
  await ana.keyboard.press("Alt+Shift+ArrowDown");
  await expect(titles(ana)).toHaveText(["Two", "One", "Three"]);
  await expect(branch(ana, "Three")).toBeFocused();
  await ana.keyboard.press("Enter");
  await expect(ana.getByLabel("Title", { exact: true })).toHaveValue("Three");
  await ana.reload();
  await expect(titles(ana)).toHaveText(["Two", "One", "Three"]);

  await command(ana, "Move to…");
  const dialog = ana.getByRole("dialog");
  await dialog.getByRole("button", { name: "Move up" }).click();
  await expect(dialog.locator("#order li")).toHaveText(["Three", "Two"]);
  await dialog.getByLabel("Put it under").fill("one");
  await expect(dialog.locator("#parents button")).toHaveCount(1);
  await dialog.locator("#parents button").click();
  await expect(dialog).toBeHidden();
  await expect(mei.locator("#subpages a")).toHaveText(["Three"]);

  await branch(mei, "Two").hover();
  await mei.getByLabel("Actions for Two").click();
  await mei.locator("stet-branch-menu").getByRole("button", { name: "Duplicate page" }).click();
  await expect(mei.getByLabel("Title", { exact: true })).toHaveValue("Two (copy)");
  await expect(mei.locator("#subpages a")).toHaveText(["One"]);
});

test("a link follows its page through a rename, and leads back; a place outlives sign-in", async ({ stet, window }) => {
  const prices = await stet.create("---\ntags: [价格]\n---\n\nTen yuan", "Price list");
  const start = await stet.create(`${"Filler\n\n".repeat(60)}See [[Price list]] and [[Nothing]].`, "Start");
  const block = (await stet.blocks(start)).at(-1).id;
  const page = await window();
  await page.goto(`/d/${start}#${block}`);
  await signIn(page, "Mei");
  await expect(page.locator(".linked")).toContainText("See");
  await expect(page.locator(".wiki-link.missing")).toHaveText("Nothing");
  await saved(page);

  await stet.op("rename_document", { document_id: prices, title: "价目表" });
  await editor(page).getByText("价目表").click();
  await page.locator("#backlinks").getByRole("link", { name: "See 价目表 and Nothing." }).click();
  await expect(page.locator(".linked")).toBeInViewport();
  await page.goBack();
  await page.locator("#page-tags").getByRole("link", { name: "价格" }).click();
  await expect(page.locator(".mentions a")).toHaveText(["价目表"]);

  await branch(page, "Start").click();
  await editor(page).getByText("价目表").click();
  await expect(editor(page)).toContainText("Ten yuan");
  await page.goBack();
  await expect(editor(page).getByText("价目表")).toBeInViewport();
});

test("a page starts from a template, gets an icon and a star, and is deleted for good", async ({ stet, as }) => {
  const page = await as("Ana", await stet.create("Text", "Handbook"));
  await page.locator("#new-page").click();
  await page.locator("#starters").getByRole("button", { name: "Project plan" }).click();
  await expect(editor(page)).toContainText("Led by Ana");
  await expect(titles(page)).toHaveText(["Handbook", "Project plan"]);

  await page.getByLabel("Icon: 🎯").click();
  await page.keyboard.type("火箭\n");
  await expect(page.locator("#tree .emoji")).toHaveAttribute("data-icon", "🚀");
  await page.getByLabel("Favourite", { exact: true }).click();
  await expect(page.locator("#favourites a")).toHaveText(["Project plan"]);
  await command(page, "Home");
  await expect(page.locator(".tile")).toHaveText(["Project plan", "Handbook", "Project plan"]);

  await branch(page, "Project plan").hover();
  await page.getByLabel("Actions for Project plan").click();
  await page.getByRole("button", { name: "Move to trash" }).click();
  await expect(titles(page)).toHaveText(["Handbook"]);
  await command(page, "Trash");
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Delete for good" }).click();
  await expect(page.getByText("The trash is empty")).toBeVisible();
});

test("a long branch grows as it is read, and a pasted address shows its page's title", async ({ stet, as }) => {
  const first = await stet.create("Text", "First");
  const made = await Promise.all(Array.from({ length: 60 }, (_, i) => stet.create("", `Page ${i}`)));
  const page = await as("Mei", first);
  await expect(titles(page)).toHaveCount(50);
  await titles(page).last().scrollIntoViewIfNeeded();
  await page.locator("#navigation").evaluate((list) => list.scrollBy(0, 100));
  await expect(titles(page)).toHaveCount(61);

  await editor(page).click();
  await paste(page, { "text/plain": `${stet.url}/d/${made[7]}` });
  await expect(editor(page).locator(".wiki-link")).toHaveText("Page 7");
  await stet.op("rename_document", { document_id: made[7], title: "Seventh" });
  await expect(editor(page).locator(".wiki-link")).toHaveText("Seventh");
  await expect(titles(page)).toHaveCount(61);
});
