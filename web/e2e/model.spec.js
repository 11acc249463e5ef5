import { once } from "node:events";
import { createServer } from "node:http";
import { expect, test } from "./support/fixtures.js";

const key = "sk-only-for-this-test";

test("an admin tests a connection, mends the key, saves and disconnects", async ({ stet, as }) => {
  const call = { index: 0, id: "a", function: { name: "confirm", arguments: '{"word":"ready"}' } };
  const model = createServer((request, response) => {
    if (request.headers.authorization !== `Bearer ${key}`) return response.writeHead(401).end("{}");
    const chunk = { choices: [{ delta: { tool_calls: [call] }, finish_reason: "tool_calls" }] };
    response.writeHead(200, { "Content-Type": "text/event-stream" }).end(`data: ${JSON.stringify(chunk)}\n\n`);
  }).listen(0, "127.0.0.1");
  await once(model, "listening");
  try {
    const page = await as("Ana");
    await page.goto(`${stet.url}/settings`);
    const press = (name) => page.locator("form.model").getByRole("button", { name }).click();
    const outcome = page.locator("#model-trial");
    await page.getByRole("link", { name: "Model", exact: true }).click();
    await page.fill("[name=url]", `http://127.0.0.1:${model.address().port}/v1`);
    await page.fill("[name=model]", "small");
    await page.fill("[name=key]", "wrong");
    await press("Test connection");
    await expect(outcome).toContainText("refused the key");

    await page.fill("[name=key]", key);
    await press("Save");
    await expect(outcome).toHaveText("Saved.");
    await expect(page.locator("[name=key]")).toHaveValue("");
    await press("Test connection");
    await expect(outcome).toContainText("The connection works");
    expect(await page.content()).not.toContain(key);

    page.once("dialog", (dialog) => dialog.accept());
    await press("Disconnect");
    await expect(page.locator(".settings")).toContainText("No model is connected");
  } finally {
    model.close();
  }
});
