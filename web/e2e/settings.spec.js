import { expect, test } from "./support/fixtures.js";

test("a member makes an agent's token, switches a write on, and revokes it", async ({ stet, as }) => {
  const id = await stet.create("Ship Friday.");
  const page = await as("Mei", id, { permissions: ["clipboard-read"] });
  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("link", { name: "Agents and tokens" }).click();
  await page.getByLabel("Name", { exact: true }).fill("Renamer");
  await page.getByRole("button", { name: "Make token" }).click();
  await page.getByRole("button", { name: "Copy the settings for HTTP" }).click();
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied).toContain("mcpServers");
  const { url, headers } = JSON.parse(await copied()).mcpServers.stet;
  expect(url).toBe(`${stet.url}/mcp`);
  const body = JSON.stringify({ operation: "replace_text", document_id: id, find: "Friday", replace: "Monday" });
  const rename = async () => (await fetch(`${stet.url}/api/v1/ops`, { method: "POST", headers, body })).status;
  expect(await rename()).toBe(403);

  const agent = page.getByRole("region", { name: "Renamer" });
  await agent.getByRole("switch", { name: /^replace_text/ }).check();
  await expect(agent.locator("output")).toHaveText(/^1 of/);
  expect(await rename()).toBe(200);

  await page.reload();
  await expect(agent).toContainText("Last used just now");
  await expect(page.locator("#main")).not.toContainText("stet_");
  page.once("dialog", (dialog) => dialog.accept());
  await agent.getByRole("button", { name: "Revoke" }).click();
  await expect(agent).toHaveCount(0);
  expect(await rename()).toBe(401);
});
