import { ask, button, expect, open } from "../support/fixtures.js";
import { results } from "./search.js";

const secret = "Urgency score ignores task status";

async function publish(ana, id) {
  await open(ana, id);
  await button(ana, "Share").click();
  await button(ana, "Create link").click();
  return ana.locator("dialog pre").textContent();
}

export async function restrict({ stet, window, model, look, ana, mei, idOf, renamer }) {
  const [urgency, limitations] = [idOf("Urgency"), idOf("Known Limitations")];
  const leadsThere = `a[href*="${urgency}"]`;
  await open(mei, idOf("Priority"));
  await expect(mei.locator("#backlinks").locator(leadsThere).first()).toBeAttached();

  await open(ana, urgency);
  await button(ana, "Share").click();
  await button(ana, "Restrict").click();
  await expect(ana.getByRole("dialog")).toContainText("Only Ana can see it.");
  await look(ana, "restricted");
  const shares = [await publish(ana, limitations), await publish(ana, idOf("Advanced"))];
  await Promise.all([ana.waitForResponse(/publish/), ana.getByLabel("Include the pages under it").check()]);
  await look(ana, "shared");

  await mei.reload();
  await expect(mei.locator("#backlinks a").first()).toBeAttached();
  await expect(mei.locator("#backlinks").locator(leadsThere)).toHaveCount(0);
  await mei.getByLabel("Show the pages under Advanced", { exact: true }).check();
  await expect(mei.locator("#tree").getByRole("link", { name: "Daily Agenda" })).toBeVisible();
  await expect(mei.locator("#tree").locator(leadsThere)).toHaveCount(0);
  await mei.goto("/search?q=taskwarrior");
  await expect(mei.getByText("No page matches")).toBeVisible();
  const found = await stet.call(renamer.token, "/ops", { operation: "search_documents", query: "taskwarrior" });
  expect(found.results).toEqual([]);
  mei.expected = /status of 404/;
  expect((await mei.goto(`/d/${urgency}`)).status()).toBe(404);
  await look(mei, "not-found");

  await open(mei, limitations);
  model.script.push(["No page mentions it."]);
  await expect(await ask(mei, "What do we know about taskwarrior and urgency?")).toContainText("No page mentions it.");
  for (const words of [secret, "Taskwarrior's"]) expect(model.requests.join()).not.toContain(words);

  const visitor = await window();
  const replies = [];
  await visitor.route(/\/s\//, async (route) => {
    const response = await route.fetch();
    replies.push(await response.text());
    await route.fulfill({ response });
  });
  await visitor.goto(shares[0]);
  await expect(visitor.locator("h2:text-is('Advanced: Urgency') + .embed")).toContainText("is not shared");
  await look(visitor, "public-embed");
  await visitor.goto(shares[1]);
  await visitor.locator("#public-tree").getByRole("link", { name: "About Advanced" }).click();
  await expect(visitor.getByRole("heading", { level: 1 }).first()).toHaveText("About Advanced");
  await expect(visitor.locator("#public-tree")).not.toContainText("Urgency");
  await look(visitor, "public-branch");
  for (const words of [secret, urgency]) expect(replies.join()).not.toContain(words);
  await visitor.close();
  expect((await fetch(`${shares[1]}/${urgency}`)).status).toBe(404);

  ana.once("dialog", (dialog) => dialog.accept());
  await button(ana, "Revoke").click();
  await expect(button(ana, "Create link")).toBeVisible();
  expect((await fetch(shares[1])).status).toBe(404);
  await ana.goto("/search?q=taskwarrior");
  await expect(results(ana).locator("strong")).toHaveText(["Urgency"]);
  await ana.close();
}
