import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ask, decide, documentOf, editor, expect, saved, test, textOf, typeAfter } from "./support/fixtures.js";
import { emailOf, password } from "./support/server.js";

// Each story replaces `old`, inserts `added` after the block `anchor`, and deletes the block `doomed`.
const english = ({ old, replacement, anchor, added, doomed }) =>
  `Replace "${old}" with "${replacement}"; insert "${added}" after "${anchor}"; delete "${doomed}"`;
const chinese = ({ old, replacement, anchor, added, doomed }) =>
  `把「${old}」替换为「${replacement}」；在「${anchor}」后插入「${added}」；删除「${doomed}」。`;

const stories = [
  {
    name: "a small English page",
    title: "Incident response",
    markdown:
      "# Incident response\n\nAcknowledge the alert within **fifteen** minutes.\n\nName one person to lead.\n\n" +
      "Email the whole company.\n\nWrite the report next day.\n",
    request: english,
    old: "fifteen",
    replacement: "five",
    anchor: "Name one person to lead.",
    added: "Post a first note.",
    doomed: "Email the whole company.",
    other: "Write the report",
    typed: [" Keep it short.", " Then breathe."],
  },
  {
    name: "a small Chinese page",
    title: "值班手册",
    markdown: "# 值班手册\n\n严重故障的通报间隔是一小时\n\n- 先回滚\n- 再查原因\n\n抄送全体同事。\n\n次日写复盘。\n",
    request: chinese,
    old: "一小时",
    replacement: "三十分钟",
    anchor: "先回滚",
    added: "保留现场日志",
    doomed: "抄送全体同事。",
    other: "次日写复盘",
    typed: ["要写清时间线。", "，夜间也一样"],
  },
];

for (const story of stories) {
  test(`ask, review and undo on ${story.name}`, async ({ fresh: stet, window, as }, info) => {
    const ana = await window();
    let id;
    let mei;
    let original;

    await test.step("set up, import, and open the page as two members", async () => {
      await expect.poll(() => stet.output).toContain("/setup/");
      await ana.goto(stet.output.match(/\S+\/setup\/\S+/)[0]);
      await ana.getByLabel("Workspace").fill("Platform team");
      await ana.getByLabel("Your name").fill("Ana");
      await ana.getByLabel("Email").fill(emailOf("Ana"));
      await ana.getByLabel("Password").fill(password);
      await ana.getByRole("button", { name: "Create workspace" }).click();
      await expect(ana.getByLabel("Title", { exact: true })).toHaveValue("Welcome to Stet");
      await saved(ana);
      await stet.addMember("Mei");

      const source = info.outputPath("pages");
      await mkdir(source, { recursive: true });
      await writeFile(join(source, "page.md"), story.markdown);
      id = (await stet.import(source)).find((page) => page.title === story.title).id;
      original = await stet.markdown(id);
      await ana.locator("#tree").getByRole("link", { name: story.title }).click();
      await expect(ana).toHaveURL(`/d/${id}`);
      await saved(ana);
      mei = await as("Mei", id);
    });

    let card;
    await test.step("three changes appear, and the stored page is unchanged", async () => {
      card = (await ask(ana, story.request(story))).locator(".card");
      await expect(card).toContainText("3 changes await review");
      for (const page of [ana, mei]) {
        await expect(page.locator(".review-bar")).toContainText("3 proposed changes");
        await expect(editor(page).locator(".change")).toHaveCount(3);
        await expect(editor(page).locator("del")).toHaveText(story.old);
        await expect(editor(page).locator("ins")).toHaveText(story.replacement);
      }
      expect(await stet.markdown(id)).toBe(original);
    });

    await test.step("accept two and reject one; both browsers follow", async () => {
      await decide(ana, story.replacement, "Accept");
      await decide(ana, story.added, "Accept");
      await editor(ana).locator(".change.removed").hover();
      await ana.locator(".change-controls.is-current").getByRole("button", { name: "Reject", exact: true }).click();
      for (const page of [ana, mei]) {
        await expect(page.locator(".review-bar")).toHaveCount(0);
        await expect(editor(page).locator(".change, ins, del")).toHaveCount(0);
        for (const text of [story.replacement, story.added, story.doomed])
          await expect(editor(page)).toContainText(text);
        await expect(editor(page)).not.toContainText(story.old);
      }
      await expect(card).toContainText("2 changes accepted");
    });

    await test.step("the second member types in another paragraph, and in the changed one", async () => {
      await typeAfter(mei, story.other, story.typed[0]);
      await typeAfter(mei, story.replacement, story.typed[1]);
      await expect.poll(() => documentOf(ana)).toEqual(await documentOf(mei));
    });

    await test.step("after a restart, undo takes the run's changes and leaves the typing", async () => {
      await stet.restart();
      await card.getByRole("button", { name: "Undo this run" }).click();
      await ana.getByRole("dialog").getByRole("button", { name: "Undo 2 changes" }).click();
      await expect(card).toContainText("2 changes undone");
      for (const page of [ana, mei]) {
        await expect.poll(() => textOf(page)).toContain(story.old);
        const text = await textOf(page);
        for (const typed of story.typed) expect(text).toContain(typed);
        for (const gone of [story.replacement, story.added]) expect(text).not.toContain(gone);
      }
      const stored = await stet.markdown(id);
      for (const typed of story.typed) expect(stored).toContain(typed);
      expect(story.typed.reduce((text, typed) => text.replace(typed, ""), stored)).toBe(original);
    });
  });
}
