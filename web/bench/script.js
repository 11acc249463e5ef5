// Adds up, in KB as sent, the scripts that a page loads until it is live and has been typed in.
import assert from "node:assert/strict";
import { editor, saved } from "../e2e/support/fixtures.js";
import { measure } from "./browser.js";

await measure(async (_, open) => {
  const page = await open("Ana");
  await editor(page).pressSequentially("Hello");
  await saved(page);
  await page.waitForLoadState("networkidle");
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.toJSON()));
  const scripts = loaded.filter(({ name }) => /\.m?js$/.test(new URL(name).pathname));
  assert(scripts.length > 0 && scripts.every((script) => script.encodedBodySize > 0), "a script has no size");
  return [scripts.reduce((sum, script) => sum + script.encodedBodySize, 0) / 1000];
});
