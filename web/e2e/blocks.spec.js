import { delay, paste, png, stored } from "./support/clipboard.js";
import { documentOf, editor, expect, saved, select, test, typeAfter } from "./support/fixtures.js";
import { inputMethod } from "./support/writing.js";

const dot = { name: "红点.png", base64: png };
const button = (page, name) => editor(page).getByRole("button", { name });

/** Adds a block through the slash menu, on a new line after some text. */
async function add(page, after, name) {
  await select(page, after, "blockEnd");
  await page.keyboard.type(`\n/${name}`);
  await page.keyboard.press("Enter");
}

async function pick(page, query, option) {
  await page.keyboard.type(query);
  await page.getByRole("option", { name: option, exact: true }).waitFor();
  await page.keyboard.press("Enter");
}

test("files land where they were put while people type, and can be cancelled", async ({ stet, as }) => {
  const id = await stet.create("First\n\nSecond\n\nThird");
  const ana = await as("Ana", id);
  const release = await delay(ana, "**/files?*");
  await select(ana, "Second", "end");
  await paste(ana, { files: [{ name: "unwanted.zip", size: 10 }, dot] });
  await expect(editor(ana).getByRole("progressbar")).toHaveCount(2);
  await button(ana, "Cancel the upload of unwanted.zip").click();
  await typeAfter(ana, "Second", " line");
  await stet.op("create_block", { document_id: id, content: "Zero", before_block_id: (await stet.blocks(id))[0].id });
  await expect(editor(ana)).toContainText("Zero");
  release();
  const image = (alt) => `![${alt}](/files/ID/${encodeURIComponent(dot.name)})`;
  await stored(stet, ana, id, `Zero\n\nFirst\n\nSecond line\n\n${image("")}\n\nThird`);
  await expect(editor(ana).locator("figure img")).toHaveJSProperty("naturalWidth", 1);
  await expect(editor(ana).getByRole("progressbar")).toHaveCount(0);

  await editor(ana).locator("figure").hover();
  await button(ana, "Edit alt text").click();
  await ana.keyboard.type("A dot\n");
  await ana.keyboard.press("Alt+Enter");
  await ana.keyboard.type(" that is dropped");
  await ana.keyboard.press("Escape");

  const box = await editor(ana).getByText("First").boundingBox();
  await paste(
    ana,
    { files: [{ name: "plan.html", base64: btoa("<script>alert(1)</script>") }] },
    { x: box.x + 300, y: box.y + 10 },
  );
  const chooser = ana.waitForEvent("filechooser");
  await add(ana, "Third", "file");
  await (await chooser).setFiles({ name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("hi") });
  await stored(
    stet,
    ana,
    id,
    `Zero\n\nFirst[plan.html](/files/ID/plan.html)\n\nSecond line\n\n${image("A dot")}\n\nThird\n\n[notes.txt](/files/ID/notes.txt)`,
  );
  const text = await editor(ana).boundingBox();
  const files = await ana.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["x"], "below.txt"));
    return data;
  });
  await ana
    .locator("#main .scroller")
    .dispatchEvent("drop", { dataTransfer: files, clientY: text.y + text.height + 20 });
  await expect(editor(ana).locator("p").last()).toHaveText("below.txt");

  const download = ana.waitForEvent("download");
  await editor(ana).getByRole("link", { name: "plan.html" }).click();
  expect((await download).suggestedFilename()).toBe("plan.html");
});

test("code is coloured on screen only, as it is typed and composed", async ({ stet, as }) => {
  const filler = "Filler\n\n".repeat(100);
  const id = await stet.create(`\`\`\`\nx = "😀" # 注\n\`\`\`\n\n${filler}\`\`\`go\nfunc far() {}\n\`\`\``);
  const ana = await as("Ana", id, { permissions: ["clipboard-read"] });
  await select(ana, "注", "end");
  await ana.keyboard.press("Alt+Enter");
  await pick(ana, "python", "Python");
  await expect(editor(ana).locator(".token-string")).toHaveText('"😀"');
  await expect(editor(ana).locator(".token-keyword")).toHaveCount(0);

  const ime = await inputMethod(ana);
  await ime.compose("shi");
  await ana.waitForResponse("**/highlight*");
  await ime.commit("释");
  await ana.keyboard.type("\nreturn");
  await expect(editor(ana).locator(".token-keyword")).toHaveText("return");
  await expect(editor(ana).locator(".token-comment")).toHaveText("# 注释");
  await saved(ana);
  expect(await stet.markdown(id)).toContain('```python\nx = "😀" # 注释\nreturn\n```');
  await button(ana, "Copy code").first().click();
  await expect.poll(() => ana.evaluate(() => navigator.clipboard.readText())).toBe('x = "😀" # 注释\nreturn');

  await editor(ana).getByText("func far").scrollIntoViewIfNeeded();
  await expect(editor(ana).locator(".token-keyword")).toHaveText("func");
});

test("math, diagrams, callouts and footnotes are edited in place", async ({ stet, as }) => {
  const id = await stet.create("Area\n\n> [!note] Title\n> Body\n\n$$\nx\n$$\n\nEnd");
  const ana = await as("Ana", id);
  await expect(ana.locator("iframe")).toHaveCount(0);

  await select(ana, "Area", "end");
  await ana.keyboard.type(" /inline math");
  await ana.keyboard.press("Enter");
  await ana.keyboard.type("\\pi r");
  await expect(ana.locator(".line-preview .katex")).toHaveText("πr");
  await stet.op("replace_text", { document_id: id, match_text: "Area", find: "Area", replace: "The area" });
  await expect(editor(ana)).toContainText("The area");
  await ana.keyboard.press("Enter");
  await editor(ana).locator("span.math").click();
  await ana.keyboard.type("^2\n so");
  await ana.keyboard.type(" /footnote");
  await ana.keyboard.press("Enter");
  await ana.keyboard.type("A circle");
  await ana.keyboard.press("Alt+Enter");
  await ana.keyboard.type(".");
  await editor(ana).locator(".footnote-ref").hover();
  await expect(ana.getByRole("tooltip")).toHaveText("A circle");
  await editor(ana).locator(".footnote-ref").click();
  await ana.keyboard.type("'s");

  await editor(ana).locator(".math-block .katex").click();
  await ana.keyboard.type("^{");
  await expect(editor(ana).locator(".math-error")).toBeVisible();
  await ana.keyboard.type("3}");
  await expect(editor(ana).locator(".math-block .katex")).toContainText("x3");

  await button(ana, "Callout: note").click();
  await pick(ana, "warn", "Warning");
  await select(ana, "Body", "end");
  await ana.keyboard.press("Alt+Shift+Enter");
  await expect(editor(ana).getByText("Body")).toBeHidden();
  await button(ana, "Unfold").click();
  await expect(editor(ana).getByText("Body")).toBeVisible();
  await ana.keyboard.press("Alt+Enter");
  await pick(ana, "starts", "Starts folded");
  await expect(editor(ana).getByText("Body")).toBeHidden();
  await ana.goto(`/d/${id}#${(await stet.blocks(id)).find(({ text }) => text === "Body").id}`);
  await expect(editor(ana).getByText("Body")).toBeVisible();

  await add(ana, "End", "mermaid");
  const diagram = editor(ana).locator(".diagram img");
  await expect.poll(() => diagram.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await expect(ana.locator("iframe")).toHaveAttribute("sandbox", "allow-scripts");
  await ana.keyboard.type("[");
  await expect(editor(ana).locator(".diagram")).toContainText("cannot be drawn");
  await ana.keyboard.type("发布]");
  await expect(diagram).toHaveAttribute("src", new RegExp(encodeURIComponent("发布")));
  await stored(
    stet,
    ana,
    id,
    "The area $\\pi r^2$ so [^1].\n\n> [!warning]- Title\n> Body\n\n$$\nx^{3}\n$$\n\nEnd\n\n" +
      "```mermaid\nflowchart LR\n  Draft --> Review --> Publish[发布]\n```\n\n[^1]: A circle's",
  );
});

test("front matter and HTML comments are one labelled line, and open to the cursor", async ({ stet, as }) => {
  const id = await stet.create("---\ntags: [a]\nowner: Mei\n---\n\nAbove\n\n<!-- one\ntwo -->\n\nBelow");
  const ana = await as("Ana", id);
  const [frontMatter, comment] = [".front-matter", "pre.html"].map((kind) => editor(ana).locator(kind));
  const folds = (block, is) => expect(block.locator("code")).toHaveCSS("opacity", is ? "0" : "1");
  await expect(frontMatter).toHaveAttribute("data-gist", "tags, owner");
  await expect(comment).toHaveAttribute("data-label", "HTML comment");
  await folds(frontMatter, true);
  await frontMatter.click();
  await folds(frontMatter, false);

  await select(ana, "Above", "end");
  await folds(comment, true);
  await ana.keyboard.press("ArrowDown");
  await folds(comment, false);
  await typeAfter(ana, "two", " three", "end");
  await expect(comment).toHaveAttribute("data-gist", "one\ntwo three");
  await typeAfter(ana, "-->", " seen");
  await expect(comment).not.toHaveAttribute("data-label");
  await stored(stet, ana, id, "---\ntags: [a]\nowner: Mei\n---\n\nAbove\n\n<!-- one\ntwo three --> seen\n\nBelow");

  await stet.op("create_block", { document_id: id, content: "[//]: # (a remark)" });
  await folds(editor(ana).locator("[data-label='Unused link']"), true);
});

test("embeds show pages, blocks and links, and a viewer can read all but change nothing", async ({ stet, as }) => {
  await stet.addMember("Vic", "viewer");
  const source = await stet.create("Intro $x$\n\nRoll back first.", "Runbook");
  const block = `/d/${source}#${(await stet.blocks(source))[1].id}`;
  const top =
    "---\na: 1\nb: 2\nc: 3\nd: 4\n---\n\n> [!tip]- Title\n> Body\n\n```go\nvar a\n```\n\nSee $y$[^1]\n\n![[Gone]]\n\nEnd";
  const id = await stet.create(`${top}\n\n[^1]: Note`);
  const ana = await as("Ana", id);
  await add(ana, "End", "embed");
  await pick(ana, "runb", "Runbook");
  await expect(editor(ana).locator(".embed .katex")).toHaveText("x");
  await add(ana, "End", "embed");
  await pick(ana, "https://example.org/a", "Show a card for this link");
  await expect(editor(ana).getByRole("link", { name: "example.org" })).toHaveAttribute("href", "https://example.org/a");
  await expect(editor(ana).locator(".embed").first()).toContainText("Not found");
  await editor(ana).locator(".embed").first().hover();
  await button(ana, "Change what is embedded").first().click();
  await pick(ana, stet.url + block, "Embed this block");
  await expect(editor(ana).locator(".embed-content").first()).toHaveText("Roll back first.");
  const markdown = `${top.replace("Gone", block)}\n\n![[https://example.org/a]]\n\n![[/d/${source}]]\n\n[^1]: Note`;
  await stored(stet, ana, id, markdown);

  const vic = await as("Vic", id, { viewport: { width: 390, height: 800 }, colorScheme: "dark" });
  const before = await documentOf(vic);
  const frontMatter = editor(vic).locator(".front-matter");
  const folded = (await frontMatter.boundingBox()).height;
  await button(vic, "Show all front matter").click();
  expect((await frontMatter.boundingBox()).height).toBeGreaterThan(folded);
  await button(vic, "Unfold").click();
  await expect(editor(vic).getByText("Body")).toBeVisible();
  await expect(editor(vic).locator(".token-keyword")).toHaveText("var");
  await expect(button(vic, "Language: go")).toBeDisabled();
  await expect(button(vic, "Callout: tip")).toBeDisabled();
  await expect(button(vic, "Change what is embedded")).toHaveCount(0);
  await editor(vic).locator("span.math").first().click();
  await expect(vic.getByLabel("TeX")).toHaveCount(0);
  await editor(vic).locator(".footnote-ref").press("Enter");
  await expect(button(vic, "Back to reference 1")).toBeFocused();
  await editor(vic).evaluate((prose) => prose.closest("stet-page").editor.commands.setNodeSelection(0));
  await editor(vic).press("x");
  await paste(vic, { text: "# No", files: [dot] });
  expect(await documentOf(vic)).toEqual(before);
  expect(await editor(vic).evaluate((prose) => prose.scrollWidth - prose.clientWidth)).toBe(0);
});
