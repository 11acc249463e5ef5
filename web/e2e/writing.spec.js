import { paste, png, stored } from "./support/clipboard.js";
import { editor, expect, open, saved, select, test } from "./support/fixtures.js";
import { clickIn, expectStored, inputMethod, line, option, storedBlocks, write } from "./support/writing.js";

test("the slash menu and Markdown make each kind of block", async ({ stet, as }) => {
  const id = await stet.create("");
  const page = await as("Ana", id);
  await editor(page).click();
  await write(page, "/");
  await expect(editor(page)).toHaveAttribute("aria-activedescendant", await option(page, "Text").getAttribute("id"));
  await write(
    page,
    "{ArrowDown}{Enter}A{Enter}/ejbt{Enter}B{Enter}、待办{Enter}C{Enter}{Enter}/yinyong{Enter}D{Enter}{Enter}",
  );
  await write(page, "/fgx{Enter}/");
  await option(page, "Code").click();
  await write(page, "E{Control+Enter}F /num{Enter}G{Enter}{Enter}/table{Enter}H");
  await expectStored(
    stet,
    id,
    "# A\n\n## B\n\n- [ ] C\n\n> D\n\n---\n\n```\nE\n```\n\nF\n\n1. G\n\n| H |  |  |\n| --- | --- | --- |\n|  |  |  |\n|  |  |  |",
  );

  await write(page, "{Control+a}{Backspace}a/h1{Enter}甲、表格{Enter}/usr{Enter}/h1{Escape}{Enter}");
  await write(page, "***b*** [[Plan|c]]{Enter}*** - d{Enter}{Tab}[x] e{Enter}{Enter}{Enter}| f | g |{Enter}h");
  await expectStored(
    stet,
    id,
    "a/h1\n\n甲、表格\n\n/usr\n\n/h1\n\n***b*** [[Plan|c]]\n\n---\n\n- d\n  - [x] e\n\n| f | g |\n| --- | --- |\n| h |  |",
  );
});

test("typed addresses become links, and Markdown works across leaves and at the top of a quote", async ({
  stet,
  as,
}) => {
  const id = await stet.create("");
  const page = await as("Ana", id);
  await editor(page).click();
  for (const [typed, markdown] of [
    ["https://e.org/a{Enter}b", "<https://e.org/a>\n\nb"],
    ["(https://e.org/Go_(game)). [a](https://e.org/(b))", "(<https://e.org/Go_(game)>). [a](https://e.org/(b))"],
    ["https://e.org/?a=_b_&$c=$d www.e.org, e", "<https://e.org/?a=_b_&$c=$d> [www.e.org](https://www.e.org), e"],
    ["见https://e.org/a了解。https://e.org/数据，好", "见<https://e.org/a>了解。<https://e.org/数据>，好"],
    ["`curl https://e.org -v` {Control+e}a{ArrowRight} b", "`curl https://e.org -v` `a` b"],
    ["**a [[Plan]] $x$** b", "**a [[Plan]] $x$** b"],
    ["# ## 1. a", "## 1. a"],
    ["[!tip] /code{Enter}a", "> [!tip]\n>\n> ```\n> a\n> ```"],
    ["> - a{Enter}b", "> - a\n> - b"],
    ["- a{Enter}```{Enter}b{Control+a}c", "- a\n\n```\nc\n```"],
  ]) {
    await write(page, `{Control+a}{Control+a}{Backspace}${typed}`);
    await expectStored(stet, id, markdown);
  }
});

test("the cursor gets above and below code and images, and typing there replaces neither", async ({ stet, as }) => {
  const [image, code] = [`![a](data:image/png;base64,${png})`, "```\nb\n```"];
  const id = await stet.create(`${image}\n\n${code}`);
  const page = await as("Ana", id);
  await page.locator("#title").click();
  await write(page, "{Enter}/h1{Enter}Top{ArrowUp}");
  await expect(page.locator("#title")).toBeFocused();
  await write(page, "{ArrowDown}On ");
  await page.mouse.click(600, 850);
  await write(page, "{Backspace}c{ArrowDown}");
  await paste(page, { text: "## End" });
  await expectStored(stet, id, `# On Top\n\n${image}\n\n${code.replace("b", "bc")}\n\n## End`);

  const tagged = await stet.create("---\ntags: [a]\n---\n\nText");
  await open(page, tagged);
  await page.locator("#title").click();
  await write(page, "{Enter}My ");
  await select(page, "Text", "end");
  await paste(page, { files: [{ name: "a.png", base64: png }] });
  await expect(editor(page).locator("figure")).toBeVisible();
  await paste(page, { text: "See https://e.org/a, please" });
  await select(page, "See", "start");
  await write(page, "{ArrowLeft}");
  await expect(editor(page).locator("figure")).toHaveClass(/selectednode/);
  await write(page, "Caption");
  const below = "![](/files/ID/a.png)\n\nCaption\n\nSee <https://e.org/a>, please";
  await stored(stet, page, tagged, `---\ntags: [a]\n---\n\nMy Text\n\n${below}`);
});

test("menus filter by pinyin as it is composed, and leave the input method its keys", async ({ stet, as }) => {
  const rota = await stet.create("", "值班手册");
  const id = await stet.create("Above");
  const page = await as("Ana", id);
  const ime = await inputMethod(page);
  await clickIn(page, "Above");
  await write(page, "{Enter}");
  await ime.compose("、");
  await ime.commit("、");
  await ime.compose("biao");
  await ime.compose("biao'ti");
  await expect(option(page, "Table")).toHaveCount(0);
  await stet.op("replace_text", { document_id: id, find: "Above", replace: "Over there", match_scope: "document" });
  await expect(line(page, "Over there")).toBeVisible();
  for (const key of ["ArrowDown", "Enter"]) await ime.press(key);
  await ime.commit("标题");
  // Safari sends the confirming Enter after the composition has ended.
  await ime.press("Enter");
  await expect(option(page, "Heading 1")).toHaveAttribute("aria-selected", "true");
  await write(page, "{Enter}One{Enter}/");
  await ime.compose("yin yong");
  await option(page, "Quote").click();
  await write(page, "【【");
  await expect(option(page, "值班手册")).toBeVisible();
  await ime.compose("zhi ban");
  await ime.commit("值班");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["值班手册"]);
  await write(page, "{Enter}");
  await expectStored(stet, id, `Over there\n\n# One\n\n> [[/d/${rota}|值班手册]]`);

  await write(page, "{Control+/}");
  await ime.compose("shan chu");
  await ime.press("Enter");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["Delete"]);
  await ime.commit("删除");
  await write(page, "{Enter}");
  await expectStored(stet, id, "Over there\n\n# One");
});

test("the toolbar formats text, and links are made, edited, followed and removed", async ({ stet, as }) => {
  const plan = await stet.create("## Dates", "Launch plan");
  const id = await stet.create("alpha\n\nbeta\n\ngamma\n\n[[Launch plan#Dates]] [[Nowhere]]");
  const page = await as("Ana", id);
  const toolbar = page.getByRole("toolbar", { name: "Format" });
  await line(page, "alpha").dblclick({ position: { x: 9, y: 9 } });
  await toolbar.getByLabel("Bold").click();
  await expect(toolbar.getByLabel("Bold")).toHaveAttribute("aria-pressed", "true");
  await write(page, "{Alt+F10}{ArrowRight}{ArrowRight}{Enter}{Tab}");
  await toolbar.getByLabel("Turn into").click();
  await option(page, "Heading 2").click();
  await select(page, "gamma");
  await toolbar.getByLabel("Inline math").click();
  await write(page, "{Enter}");
  await select(page, "beta");
  await write(page, "{Control+k}ftp://old{Enter}");
  await expect(page.getByText("A link must begin with http")).toBeVisible();
  await write(page, "{Control+a}example.org/a{Enter}");
  await expect(line(page, "beta")).toHaveAttribute("href", "https://example.org/a");
  await write(page, " [[launch{Enter}");
  await expect(line(page, "Launch plan")).toBeVisible();
  await write(page, " a@b @me{Enter}");
  await expect(editor(page).locator(".mention")).toHaveText("@Mei");
  await expect.poll(() => stet.markdown(id)).toContain("@Mei");
  expect(await stet.markdown(id)).toContain(
    `## ***alpha***\n\n[beta](https://example.org/a) [[/d/${plan}|Launch plan]] a@b `,
  );
  expect(await stet.markdown(id)).toContain("$gamma$");

  await line(page, "beta").hover();
  await page.getByLabel("Edit link").click();
  await write(page, "https://example.org/b{Enter}");
  await page.context().route("https://example.org/b", (route) => route.fulfill({ body: "Elsewhere" }));
  const [tab] = await Promise.all([page.context().waitForEvent("page"), line(page, "beta").click()]);
  await tab.waitForURL("https://example.org/b");
  await tab.close();
  for (const [words, address] of [
    ["beta", "https://example.org/b"],
    ["Launch plan", `${stet.url}/d/${plan}`],
  ]) {
    const opened = page.context().waitForEvent("page");
    await line(page, words).click({ button: "middle" });
    await (await opened).waitForURL(address);
    await (await opened).close();
  }
  await select(page, "be", "end");
  await page.getByLabel("Remove link").click();
  await expect.poll(() => stet.markdown(id)).toContain("\n\nbeta [[/d/");
  await stet.op("rename_document", { document_id: plan, title: "Go live" });

  await page.evaluate(() => Object.assign(window, { notReloaded: true }));
  await line(page, "Nowhere").click();
  await expect(page.locator("#notices")).toHaveText("No page is called “Nowhere”.");
  await line(page, "Go live").click();
  await expect(page.locator("#title")).toHaveValue("Go live");
  await page.goBack();
  await line(page, "Go live#Dates").click();
  await expect(page.locator(".linked")).toHaveText("Dates");
  expect(await page.evaluate(() => window.notReloaded)).toBe(true);
});

test("find counts and steps, and replace keeps formatting and undoes at once", async ({ stet, as }) => {
  const source = "A **cat** and a Cat.\n\n- c*at* (c.t)\n\n| cat |\n| --- |";
  const id = await stet.create(source);
  const page = await as("Ana", id);
  const count = page.getByRole("search").getByRole("status");
  await select(page, "A", "start");
  await write(page, "{Control+f}c.t");
  await expect(count).toHaveText("1 of 1");
  await write(page, "{Control+a}cat{Shift+Enter}");
  await expect(count).toHaveText("4 of 4");
  await write(page, "{Enter}{Enter}");
  await expect(page.locator(".found.current")).toHaveText("Cat");
  await stet.op("create_block", { document_id: id, content: "Last cat" });
  await expect(count).toHaveText("2 of 5");
  await page.getByLabel("Match case").click();
  await expect(count).toHaveText("2 of 4");
  await page.getByLabel("Replace with").fill("bat");
  await write(page, "{Enter}");
  const one = `${source.replace("c*at*", "b*at*")}\n\nLast cat`;
  await expectStored(stet, id, one);
  await page.getByLabel("Replace with").fill("$& dog");
  await page.getByRole("button", { name: "Replace all" }).click();
  await expect(count).toHaveText("3 replaced");
  await expect(editor(page).locator("strong")).toHaveText("$& dog");
  await expect.poll(() => stet.markdown(id)).not.toContain("cat");
  await write(page, "{Escape}{Control+z}");
  await expectStored(stet, id, one);
});

test("the outline and links lead to blocks, also for a viewer, who gets no menus", async ({ stet, as }) => {
  await stet.addMember("Vic", "viewer");
  const filler = "Text.\n\n".repeat(40);
  const id = await stet.create(`# One\n\n${filler}## Two\n\n${filler}Far down`);
  const blocks = await storedBlocks(stet, id);
  const other = await stet.create(`[there](/d/${id}#${blocks.Two.id})`, "Other");
  const page = await as("Vic", other);
  const linked = page.locator(".linked");
  await line(page, "there").click();
  await expect(linked).toHaveText("Two");
  await expect(linked).toBeInViewport();
  await page.evaluate((hash) => Object.assign(location, { hash }) && null, blocks["Far down"].id);
  await expect(linked).toHaveText("Far down");
  await page.reload();
  await expect(linked).toBeInViewport();
  await saved(page);

  const outline = page.getByRole("navigation", { name: "Outline" });
  await stet.op("create_block", { document_id: id, content: "### Three" });
  await expect(outline.getByRole("link")).toHaveText(["One", "Two", "Three"]);
  await outline.getByRole("link").first().hover();
  await outline.getByRole("link", { name: "Two" }).click();
  await expect(line(page, "Two")).toBeInViewport();
  await expect(outline.locator("[aria-current]")).toHaveText("Two");

  await line(page, "Two").dblclick({ position: { x: 9, y: 9 } });
  await write(page, "{Control+/}/");
  await expect(page.locator(".floating, .block-handle")).toHaveCount(0);
  await page.evaluate(() => Object.assign(location, { hash: "gone%" }) && null);
  await expect(page.locator("#notices")).toHaveText("The linked block is no longer on this page.");
});

test("menus stay on a phone's screen", async ({ stet, as }) => {
  const id = await stet.create(`${"Text.\n\n".repeat(12)}A line that runs nearly to the edge`);
  const page = await as("Ana", id, { viewport: { width: 360, height: 640 }, hasTouch: true, colorScheme: "dark" });
  const fits = () => expect(page.locator(".floating")).toBeInViewport({ ratio: 1 });
  await select(page, "edge");
  await fits();
  await select(page, "edge", "end");
  await write(page, " /");
  await expect(option(page, "Text")).toBeVisible();
  await fits();
  await write(page, "{Backspace}");
  await line(page, "Text.").first().tap();
  await page.getByLabel("Drag, or click for the block menu").tap();
  await fits();
  await option(page, "Delete").tap();
  await expect.poll(async () => (await stet.blocks(id)).length).toBe(12);
});
