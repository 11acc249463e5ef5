import { button, editor, expect, open, typeAfter } from "../support/fixtures.js";
import { invite, join } from "../support/people.js";

export async function invitePeople(week) {
  const { stet, window, provider, look, ana, notes } = week;
  stet.flags.push(...provider.flags);
  await stet.restart();

  const [mei, bo, kai, vic] = await Promise.all([window(), window(), window(), window()]);
  await join(mei, await invite(ana, "Editor"), "Mei");
  await join(kai, await invite(ana, "Commenter"), "Kai");
  const used = await invite(ana, "Viewer");
  await join(vic, used, "Vic");
  expect((await fetch(used)).status).toBe(404);

  await bo.clock.install();
  await bo.goto(await invite(ana, "Editor"));
  await look(ana, "members");
  await look(bo, "invitation");
  await provider.enter(bo, "Bo");
  await bo.locator(".team").click();
  await button(bo, "Sign out").click();
  await expect(bo).toHaveURL(/login$/);
  await bo.goto(`/d/${notes}`);
  await provider.enter(bo, "Bo");
  await expect(editor(bo)).toHaveText("We ship on Friday.");
  await ana.reload();
  await expect(ana.getByRole("heading", { name: "5 members" })).toBeVisible();

  for (const page of [mei, bo, kai, vic]) await open(page, notes);
  await typeAfter(mei, "Friday.", " Agreed.");
  await typeAfter(bo, "We", " all", "end");
  for (const page of [kai, vic]) {
    await expect(editor(page)).toHaveText("We all ship on Friday. Agreed.");
    await expect(editor(page)).toHaveAttribute("contenteditable", "false");
    await editor(page)
      .locator("p")
      .dblclick({ position: { x: 120, y: 12 } });
  }
  await button(kai, "Comment").click();
  await kai.getByLabel("Comment, or mention someone with @").fill("Which Friday?");
  await kai.keyboard.press("Enter");
  await expect(editor(vic).locator(".commented")).toHaveText("Friday");
  await expect(button(vic, "Comment")).toHaveCount(0);
  await expect(vic.locator("stet-status")).toHaveText("Read-only");
  await expect(vic.locator(".byline")).toContainText("Edited by Bo");
  await look(kai, "commenter");
  await look(vic, "viewer");
  await kai.close();

  const write = { operation: "create_block", document_id: notes, content: "No" };
  await expect(stet.call(await stet.token("Vic"), "/ops", write)).rejects.toThrow('"code":"forbidden"');
  Object.assign(week, { mei, bo, vic });
}
