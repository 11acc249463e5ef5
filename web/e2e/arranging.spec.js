import { editor, expect, saved, select, test } from "./support/fixtures.js";
import { clickIn, drag, expectStored, gripOf, line, option, storedBlocks, write } from "./support/writing.js";

const clipboard = { permissions: ["clipboard-read", "clipboard-write"] };
const ids = async (stet, id) => (await stet.blocks(id)).map((block) => block.id).sort();

test("blocks are dragged, selected and moved with their children and ids", async ({ stet, as }) => {
  const id = await stet.create("one\n\n- two\n  - child\n- three\n\nfour");
  const before = await ids(stet, id);
  const page = await as("Ana", id);
  const meanwhile = async () => {
    await stet.op("replace_text", { document_id: id, match_scope: "document", find: "child", replace: "kid" });
    await expect(line(page, "kid")).toBeVisible();
  };
  await drag(page, "two", "above", "one", { meanwhile });
  await expectStored(stet, id, "- two\n  - kid\n\none\n\n- three\n\nfour");
  await drag(page, "three", "below", "kid", { across: 70 });
  await expectStored(stet, id, "- two\n  - kid\n    - three\n\none\n\nfour");
  await drag(page, "four", "above", "two", { meanwhile: () => write(page, "{Escape}") });

  await clickIn(page, "four");
  await write(page, "{Control+Shift+ArrowUp}!{Escape}{Shift+ArrowDown}{Control+Shift+8}{Tab}");
  await expectStored(stet, id, "- two\n  - kid\n    - three\n  - four!\n  - one");
  await drag(page, "one", "above", "two");
  await expectStored(stet, id, "- four!\n- one\n- two\n  - kid\n    - three");
  expect(await ids(stet, id)).toEqual(before);

  await write(page, "{Control+/}todo{Enter}{ArrowDown}{Control+d}");
  await expectStored(stet, id, "- [ ] four!\n- [ ] one\n- two\n  - kid\n    - three\n- two\n  - kid\n    - three");
  expect(new Set(await ids(stet, id)).size).toBe(8);
  await (await gripOf(page, "one")).click({ modifiers: ["Shift"] });
  await write(page, "{Backspace}{Escape}?");
  await expectStored(stet, id, "- [ ] four!?");
  await gripOf(page, "four!?");
  await page.getByLabel("Add a block below").click();
  await write(page, "h3{Enter}five");
  await expectStored(stet, id, "- [ ] four!?\n\n### five");
});

test("the block menu converts, marks, links and deletes", async ({ stet, as }) => {
  const id = await stet.create("Sum $x$ up\n\n- item\n\n---\n\n![Cat](https://example.org/c.png)\n\nlast");
  const [first] = await stet.blocks(id);
  const page = await as("Ana", id, clipboard);
  await select(page, "Sum", "end");
  for (const type of ["heading4", "quote", "callout", "numbered_list", "code", "math", "html", "paragraph"]) {
    await write(page, `{Control+/}turn{Enter}${type.replace("_", " ")}{Enter}`);
    await expect.poll(async () => (await stet.blocks(id))[0]).toMatchObject({ id: first.id, type });
  }
  expect((await stet.blocks(id))[0].text).toBe("Sum $x$ up");

  const choose = async (block, ...names) => {
    await (await gripOf(page, block)).click();
    for (const name of names) await option(page, name).click();
  };
  await choose(editor(page).locator("hr"), "Delete");
  await choose(editor(page).locator("figure"), "Turn into", "Text");
  await choose("item", "Priority", "High");
  await choose("item", "Lock against agents");
  await expect(line(page, "item")).toHaveCSS("background-image", /svg/);
  await choose("item", "Tags");
  await page.getByRole("combobox", { name: "Tags" }).fill("长".repeat(65));
  await expect(page.getByText("A tag has at most 64 characters.")).toBeVisible();
  await write(page, "{Control+a}draft{Enter}发布{Enter}draft{Enter}{Escape}");
  const blocks = await storedBlocks(stet, id, page);
  expect(blocks.item).toMatchObject({ priority: "high", tags: ["发布"] });
  expect(await stet.markdown(id)).toContain("- item\n\n[Cat](https://example.org/c.png)\n\nlast");
  const byAgent = stet.op("delete_block", { document_id: id, block_id: blocks.item.id }, "Bot");
  await expect(byAgent).rejects.toThrow("block_locked");
  await choose("item", "Copy link");
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied).toBe(`${stet.url}/d/${id}#${blocks.item.id}`);

  const last = { document_id: id, block_id: blocks.last.id };
  await choose("last", "Tags");
  await stet.op("update_block", { ...last, tags: Array.from({ length: 32 }, (_, i) => `t${i}`) });
  await expect(line(page, "last")).toHaveAttribute("data-tags", /t31/);
  await write(page, "more");
  await expect(page.getByText("A block has at most 32 tags.")).toBeVisible();
  await stet.op("delete_block", last);
  await expect(page.locator(".floating")).toHaveCount(0);
});

test("splitting, pasting and lifting leave every block an id of its own", async ({ stet, as }) => {
  const id = await stet.create("Red Blue\n\n- a\n- b\n- c\n\nend");
  const [first] = await stet.blocks(id);
  const page = await as("Ana", id, clipboard);
  await select(page, "Red", "end");
  await write(page, "{Delete}{Enter}{Escape}{Shift+ArrowUp}{Control+c}");
  await clickIn(page, "end");
  await write(page, "{Enter}{Control+v}");
  await expect(line(page, "Blue")).toHaveCount(2);
  await select(page, "b", "start");
  await write(page, "{Backspace}");
  await expectStored(stet, id, "Red\n\nBlue\n\n- a\n\nb\n\n- c\n\nend\n\nRed\n\nBlue");
  const blocks = await stet.blocks(id);
  expect(new Set(blocks.map((block) => block.id)).size).toBe(blocks.length);
  expect(blocks[0]).toMatchObject({ id: first.id, text: "Red" });
});

const table = (...rows) => rows.map((row) => `| ${row.split(",").join(" | ")} |`).join("\n");

test("a table's rows, columns, header and alignment change by mouse and keyboard", async ({ stet, as }) => {
  const id = await stet.create(table("A,B", "---,---", "a1,b1", "a2,b2"));
  const before = await ids(stet, id);
  const page = await as("Ana", id);
  await drag(page, "a2", "above", "a1");
  await expectStored(stet, id, table("A,B", "---,---", "a2,b2", "a1,b1"));
  expect(await ids(stet, id)).toEqual(before);
  await clickIn(page, "b1");
  await page.getByLabel("Table actions").click();
  await option(page, "Align right").click();
  await write(page, "{Control+/}column left{Enter}m{Control+Enter}n");
  await page.getByLabel("Add a column").click();
  await write(page, "C");
  await page.getByLabel("Add a row").click();
  await write(page, "z");
  await expectStored(stet, id, table("A,,B,C", "---,---,--:,---", "a2,,b2,", "a1,m,b1,", ",n,,", "z,,,"));
  await write(page, "{Control+/}delete row{Enter}");
  await clickIn(page, "A");
  await write(page, "{Control+/}delete column{Enter}{Control+/}delete row{Enter}");
  await expectStored(stet, id, table(",b2,", "---,--:,---", "m,b1,", "n,,"));
  await expect(editor(page).locator("th")).toHaveCount(3);
  await write(page, "{Control+/}header{Enter}");
  await saved(page);
  await page.reload();
  await expect(editor(page).locator("td")).toHaveCount(9);
  await clickIn(page, "m");
  await write(page, "{Control+/}delete table{Enter}gone");
  await expectStored(stet, id, "gone");
});

test("a table left ragged by crossing edits is mended only by the next edit in it", async ({ stet, as }) => {
  const id = await stet.create(table("A", "---", "a1"));
  const [ana, mei] = [await as("Ana", id), await as("Mei", id)];
  const version = async () => (await stet.op("query", { document_id: id })).version;
  const widths = (page) =>
    editor(page).evaluate((dom) => [...dom.querySelectorAll("tr")].map((row) => row.cells.length));
  await clickIn(mei, "a1");
  await clickIn(ana, "a1");
  mei.expected = /ERR_INTERNET_DISCONNECTED|WebSocket|Failed to fetch/;
  await mei.context().setOffline(true);
  await expect(mei.locator("stet-status")).not.toHaveText("Saved");
  await write(mei, "{Tab}a2");
  await ana.getByLabel("Add a column").click();
  await write(ana, "B");
  await expectStored(stet, id, table("A,B", "---,---", "a1,"));
  await mei.context().setOffline(false);
  await expect.poll(() => widths(ana)).toEqual([2, 2, 1]);
  await saved(mei);

  const ragged = await version();
  await ana.reload();
  await clickIn(ana, "a2");
  await saved(ana);
  expect(await version()).toBe(ragged);
  await write(ana, "!{Tab}b2");
  await expectStored(stet, id, table("A,B", "---,---", "a1,", "a2!,b2"));
  await expect.poll(() => widths(mei)).toEqual([2, 2, 2]);
});
