import { editor, expect, saved, select, test, textOf, typeAfter } from "./support/fixtures.js";
import { inputMethod } from "./support/writing.js";

const shows = (page, text) => expect.poll(() => textOf(page)).toBe(text);

test("a composition survives remote edits, overlays and swaps, and its Enter sends nothing", async ({ stet, as }) => {
  const id = await stet.create("Topic:\n\nLast");
  const [ana, mei] = await Promise.all([as("Ana", id), as("Mei", id)]);
  const ime = await inputMethod(ana);
  const both = (text) => Promise.all([ana, mei].map((page) => shows(page, text)));

  await test.step("another member types at the start of the paragraph", async () => {
    await select(ana, "Topic:", "end");
    await ime.compose("hui");
    await typeAfter(mei, "Topic:", "New ", "start");
    await shows(ana, "New Topic:hui\nLast");
    await ime.compose("huiyi");
    await ime.commit("会议");
    await both("New Topic:会议\nLast");
  });

  await test.step("and in the middle of it, and makes it a heading", async () => {
    await ime.compose("ji");
    await typeAfter(mei, "Top", "-", "end");
    await mei.keyboard.press("Control+Alt+2");
    await saved(mei);
    await ime.compose("jilu");
    await ime.commit("记录");
    await both("New Top-ic:会议记录\nLast");
    await expect(editor(ana).locator("h2")).toBeVisible();
  });

  await test.step("a change to the same block is proposed and rejected, and the tree is swapped", async () => {
    await ime.compose("yi");
    const staged = await stet.op("replace_text", { document_id: id, find: "New", replace: "Old" }, "Bot");
    await expect(ana.locator(".review-bar")).toBeVisible();
    await ime.compose("yiti");
    await ime.commit("议题");
    await expect(editor(ana).locator("ins")).toHaveText("Old");
    await ime.compose("qing");
    await stet.api(`/shadows/${staged.shadow_id}/reject`, {});
    await stet.create("Other", "Agenda");
    await expect(ana.locator(".review-bar")).toHaveCount(0);
    await expect(ana.locator("#tree")).toContainText("Agenda");
    await ime.compose("qingdan");
    await ime.commit("清单");
    await both("New Top-ic:会议记录议题清单\nLast");
    await expect(editor(ana).locator("ins, del")).toHaveCount(0);
  });

  await test.step("the Enter that confirms a composition leaves the message unsent", async () => {
    const box = ana.getByLabel("Message to the assistant");
    await box.focus();
    await ime.compose("nihao");
    await ime.press("Enter");
    await ime.commit("你好");
    await ime.press("Enter"); // Safari's comes after the composition has ended.
    await ana.keyboard.type("!");
    await expect(box).toHaveValue("你好!");
    await box.press("Enter");
    await expect(box).toHaveValue("");
    await expect(ana.locator(".exchange .request")).toHaveText(["你好!"]);
  });
});

test("people see each other, scripts and agents, and undo only their own typing", async ({ stet, as }) => {
  const id = await stet.create("One\n\nTwo");
  await stet.addMember("Vic", "viewer");
  const mei = await as("Mei", id);
  await typeAfter(mei, "One", " by Mei");
  const [ana, vic] = await Promise.all([as("Ana", id), as("Vic", id)]);
  const faces = vic.locator("stet-faces [role=img]");

  await test.step("those who join later see the named cursor, and a viewer cannot type", async () => {
    for (const page of [ana, vic]) await expect(page.locator(".remote-cursor")).toHaveAttribute("data-name", "Mei");
    await expect(faces).toHaveCount(3);
    await expect(editor(vic)).toHaveAttribute("contenteditable", "false");
  });

  await test.step("a script's write appears amid typing, and all is there once after a reload", async () => {
    await select(mei, "Two", "end");
    const script = stet.op("create_block", { document_id: id, content: "From the script" });
    await Promise.all([mei.keyboard.type(" while it writes", { delay: 10 }), script]);
    await expect(editor(mei)).toContainText("From the script");
    await mei.keyboard.type(" and after");
    await mei.reload();
    for (const page of [mei, vic]) await shows(page, "One by Mei\nTwo while it writes and after\nFrom the script");
  });

  await test.step("undo and redo spare an agent's words, and another's inside one's own", async () => {
    await select(mei, "From the script", "end");
    await mei.keyboard.insertText(" pasted text");
    await expect(editor(ana)).toContainText("pasted text");
    await typeAfter(ana, "pasted", " ANA", "end");
    const staged = await stet.op("replace_text", { document_id: id, find: "One", replace: "First" }, "Bot");
    await expect(vic.getByRole("img", { name: "Ana, with Bot at work" })).toHaveAttribute("data-agent", "Bot");
    await expect(faces).toHaveCount(3);
    await stet.api(`/shadows/${staged.shadow_id}/accept`, {});
    const rest = "First by Mei\nTwo while it writes and after\nFrom the script";
    await shows(mei, `${rest} pasted ANA text`);
    await mei.keyboard.press("Control+z");
    await shows(vic, `${rest} ANA`);
    await mei.keyboard.press("Control+Shift+z");
    await expect(editor(vic)).toContainText("pasted text");
    expect((await textOf(vic)).match(/ANA/g)).toHaveLength(1);
  });
});

test("on a page of 3,000 blocks, two people's keys all arrive in order", async ({ stet, as }) => {
  const [ana, mei] = await Promise.all([as("Ana"), as("Mei")]);
  const id = await stet.create(Array.from({ length: 1500 }, (_, n) => `## Part ${n}.\n\n- Item ${n}.\n`).join("\n"));
  test.slow();
  for (const page of [ana, mei]) {
    await page.goto(`/d/${id}`);
    await expect(editor(page)).toBeVisible({ timeout: 60_000 });
  }
  const keys = Array.from({ length: 50 }, (_, n) => `k${100 + n}`).join("");
  await Promise.all([typeAfter(ana, "Item 750.", keys), typeAfter(mei, "Item 1499.", keys.slice(0, 40))]);
  const typed = (await stet.blocks(id)).map(({ text }) => text).filter((text) => text.includes("k1"));
  expect(typed).toEqual([`Item 750.${keys}`, `Item 1499.${keys.slice(0, 40)}`]);
  for (const page of [ana, mei]) for (const text of typed) await expect.poll(() => textOf(page)).toContain(text);
});
