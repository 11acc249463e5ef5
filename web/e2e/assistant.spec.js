import { HttpAgent } from "@ag-ui/client";
import { ask, test as base, editor, expect, saved, select } from "./support/fixtures.js";
import { gate, Model, use } from "./support/model.js";

const test = base.extend({
  model: async ({ stet }, provide) => {
    const model = await Model.start();
    stet.flags = model.flags;
    await stet.restart();
    await provide(model);
    model.stop();
  },
});

const titles = async (stet) => (await stet.api("/documents")).documents.map(({ title }) => title);

test("AG-UI's client confirms, declines, waits for a review and stops", async ({ stet, model }) => {
  const id = await stet.create("Ship on Friday.");
  const headers = { Authorization: `Bearer ${await stet.token("Ana")}` };
  const agent = new HttpAgent({ url: `${stet.url}/api/v1/runs`, headers });
  const run = async (parameters, subscriber) =>
    (await agent.runAgent({ forwardedProps: { document_id: id }, ...parameters }, subscriber)).newMessages;
  const say = (content, ...rest) => {
    agent.addMessage({ id: crypto.randomUUID(), role: "user", content });
    return run(...rest);
  };
  const answer = (approved) => ({
    resume: [{ interruptId: agent.pendingInterrupts[0].id, status: "resolved", payload: { approved } }],
  });

  agent.addMessages([
    { id: "1", role: "user", content: "帮我做一个三个月的健身计划" },
    { id: "2", role: "assistant", content: "每周三练，可以吗？" },
  ]);
  model.script.push([use("create", { title: "直接创建", content: "每周三练" })], ["已创建。"]);
  const [{ toolCalls }] = await say("好的，直接创建");
  expect(JSON.parse(toolCalls[0].function.arguments)).toEqual({ title: "三个月的健身计划", content: "每周三练" });
  expect(agent.pendingInterrupts).toMatchObject([{ reason: "tool_call", toolCallId: toolCalls[0].id }]);
  expect(await titles(stet)).toEqual(["Notes"]);
  await stet.restart("SIGKILL");
  const [result, reply] = await run(answer(true));
  expect([result.toolCallId, reply.content]).toEqual([toolCalls[0].id, "已创建。"]);
  expect(await stet.markdown(JSON.parse(result.content).document_id)).toBe("每周三练\n");

  model.script.push([use("create", { title: "Another" })]);
  await say("Create another page");
  expect(JSON.parse((await run(answer(false)))[0].content).changes[0].status).toBe("rejected");
  expect((await titles(stet)).sort()).toEqual(["Notes", "三个月的健身计划"]);

  model.script.push([use("replace_text", { find: "Friday", replace: "Monday" })], [use("wait_for_review", {})], ["Ok"]);
  await say("Go through all pages, one at a time");
  await stet.api(`/shadows/${agent.pendingInterrupts[0].id}/accept`, {});
  expect(JSON.parse((await run(answer(true)))[0].content).status).toBe("merged");

  model.script.push(["On Mon", gate()]);
  let outcome;
  const messages = await say(
    "When do we ship?",
    { runId: "slow" },
    {
      onTextMessageContentEvent: () => void fetch(`${stet.url}/api/v1/runs/slow/stop`, { method: "POST", headers }),
      onRunFinishedEvent: ({ event }) => {
        outcome = event.outcome;
      },
    },
  );
  expect([messages[0].content, outcome]).toEqual(["On Mon", { type: "cancelled" }]);
});

test("an agent's steps stream into the panel, through a reload and a crash", async ({ stet, model, as }, info) => {
  const id = await stet.create("Acknowledge within fifteen minutes.\n\nEmail everyone.", "Incident response");
  const other = await stet.create("## Rollback\n\nAcknowledge within five minutes.", "Release checklist");
  const cited = (await stet.blocks(other))[1].id;
  const ana = await as("Ana", id);
  const half = gate();
  model.script.push(
    [use("search_documents", { query: "acknowledge" })],
    [use("query", { document_id: other })],
    [use("replace_text", { find: "fifteen", replace: "five" })],
    ["The checklist **shortens** the time", half, ` [${cited}]. I updated it.`],
  );
  const exchange = await ask(ana, "Bring this page in line with the release checklist");
  await expect(exchange.locator(".prose strong")).toHaveText("shortens");
  // A fetch of the chat that was answered before those words may arrive after them.
  await ana.route(
    /\/chat\?/,
    async (route) => {
      const now = await (await route.fetch()).text();
      const earlier = now.replace(/data-progress="\d+"/, 'data-progress="1"').replace("shortens", "");
      await route.fulfill({ contentType: "text/html", body: `${earlier}<p id="late">late</p>` });
    },
    { times: 1 },
  );
  await ana.evaluate(() => document.dispatchEvent(new Event("stet:review")));
  await expect(ana.locator("#late")).toBeVisible();
  await expect(exchange.locator(".prose strong")).toHaveText("shortens");
  await ana.reload();
  await expect(exchange.locator(".tool-step")).toHaveText([
    "Searched “acknowledge” · 2 pages",
    "Read Release checklist · 2 blocks",
    "Proposed 1 change to Incident response",
  ]);
  half.open();
  await expect(exchange.locator(".run-facts")).toContainText(/Agent, 4 steps · [\d.]+ m?s · 3,760 tokens/);
  await expect(exchange.locator(".card")).toContainText("1 change awaits review");

  model.script.push([use("create", { title: "", content: "# Goals\n\n- Ship the beta\n- Tell customers" })], ["Done."]);
  const card = (await ask(ana, "Draft a Q3 launch plan")).locator(".card");
  await expect(card).toContainText("Q3 launch plan");
  await ana.screenshot({ path: info.outputPath("panel.png") });
  await card.getByRole("button", { name: "Confirm" }).dblclick();
  await expect(ana.locator("#chat")).toContainText("Page created");
  await expect(ana.locator("#chat")).toContainText("Done.");
  expect((await titles(stet)).filter((title) => title === "Q3 launch plan")).toHaveLength(1);

  model.script.push([use("delete_block", { block_id: (await stet.blocks(id))[1].id })], ["Removed", gate()]);
  await expect(await ask(ana, "Sort out the other pages")).toContainText("Removed");
  await stet.api("/ops", { operation: "create", title: "On disk after the run's last step" });
  await ana.goto("about:blank");
  await stet.restart("SIGKILL");
  await ana.goto(`/d/${id}`);
  await expect(exchange).toContainText("The server stopped");
  await expect(exchange).toContainText("1 change awaits review");
  await ana.getByRole("link", { name: "Release checklist › Rollback" }).click();
  await expect(editor(ana)).toContainText("Rollback");
});

test("the toolbar, @, stop, retry, conversations and going on after a review", async ({ stet, model, as }, info) => {
  const id = await stet.create("The doors will open at nine.\n\nBring a coat.");
  await stet.create("Tickets cost ten euros.", "Prices");
  const ana = await as("Ana", id);
  const box = ana.getByLabel("Message to the assistant");
  const exchange = ana.locator(".exchange").last();

  await box.fill("half a thought");
  await select(ana, "The doors will open at nine.");
  model.script.push([gate()], ['{"text": "Doors open at nine."}']);
  await ana.getByRole("button", { name: "Ask", exact: true }).click();
  await ana.screenshot({ path: info.outputPath("toolbar.png") });
  await ana.getByRole("option", { name: "Shorten" }).click();
  await expect.poll(() => model.requests.length).toBe(1);
  await exchange.getByRole("button", { name: "Stop" }).click();
  await expect(exchange).toContainText("Stopped");
  await expect(box).toHaveValue("half a thought");
  await exchange.getByRole("button", { name: "Retry" }).click();
  await expect(editor(ana).locator(".change").first()).toBeVisible();
  expect(model.requests[1]).not.toContain("coat");
  await ana.getByRole("button", { name: "Accept all" }).click();
  await expect(exchange).toContainText("1 change accepted");

  await select(ana, "coat");
  await expect(await ask(ana, 'change this to "hat"')).toContainText("1 change awaits review");
  await ana.getByRole("button", { name: "Accept all" }).click();
  await expect.poll(() => stet.markdown(id)).toBe("Doors open at nine.\n\nBring a hat.\n");
  await select(ana, "Doors", "start");

  await ana.getByRole("button", { name: "New conversation" }).click();
  await expect(ana.locator(".exchange")).toHaveCount(0);
  model.script.push(["Ten euros [3]. ![](https://example.org/x.png)"]);
  await box.fill("");
  await box.pressSequentially("What is in @Pri");
  await expect(ana.getByRole("option", { name: "Prices" })).toBeVisible();
  await ana.screenshot({ path: info.outputPath("mention.png") });
  await box.press("Enter");
  await expect(ana.getByRole("button", { name: "Remove Prices" })).toBeVisible();
  await box.press("Enter");
  await expect(exchange.getByRole("link", { name: "Prices" })).toBeVisible();
  await expect(exchange.locator("img")).toHaveCount(0);
  expect(model.requests[2]).not.toContain("Shorten");

  await ana.getByRole("button", { name: "Conversations" }).click();
  await expect(ana.locator("#chat-list .row")).toHaveCount(2);
  await ana.screenshot({ path: info.outputPath("conversations.png") });
  await ana.locator("#chat-list .row", { hasText: "Shorten" }).click();
  await expect(ana.locator(".exchange")).toHaveCount(3);
  await expect(ana.locator("#chat-list")).toBeHidden();

  model.script.push([use("replace_text", { find: "hat", replace: "cap" })], [use("wait_for_review", {})], ["Next."]);
  await expect(await ask(ana, "Go through all pages")).toContainText("goes on when you have decided");
  await ana.getByRole("button", { name: "Accept all" }).click();
  await expect(exchange).toContainText("Next.");
  await saved(ana);
});
