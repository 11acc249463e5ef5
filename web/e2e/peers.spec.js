// Stet's records, read by the real libraries that other programs will use.
import { join } from "node:path";
import { HttpAgent } from "@ag-ui/client";
import { buildSync } from "esbuild";
import { expect, test } from "./support/fixtures.js";

test("AG-UI's own client follows a run", async ({ stet }) => {
  const id = await stet.create("Ship on Friday.");
  const agent = new HttpAgent({
    url: `${stet.url}/api/v1/runs`,
    headers: { Authorization: `Bearer ${await stet.token("Ana")}` },
  });
  const say = async (content) => {
    agent.addMessage({ id: crypto.randomUUID(), role: "user", content });
    const runId = crypto.randomUUID();
    const { newMessages } = await agent.runAgent({ runId, forwardedProps: { document_id: id } });
    return { runId, messages: newMessages };
  };

  const { runId, messages } = await say('Replace "Friday" with "Monday"');
  expect(JSON.parse(messages[0].toolCalls[0].function.arguments)).toMatchObject({ find: "Friday", document_id: id });
  expect(JSON.parse(messages[1].content)).toMatchObject({ run_id: runId, changes: [{ after: "Ship on Monday." }] });
  expect((await say("写得更好一些")).messages[0].content).toContain("没有改动");
});

test("prosemirror-transform replays a run's steps to what it proposed", async ({ stet }, info) => {
  const outfile = info.outputPath("replay.mjs");
  const contents = 'export { schema } from "./client/schema"; export { Step } from "@tiptap/pm/transform";';
  buildSync({ stdin: { contents, resolveDir: join(import.meta.dirname, "..") }, bundle: true, format: "esm", outfile });
  const { schema, Step } = await import(outfile);

  const id = await stet.create("# Plan\n\nShip 🙂 on Friday.\n\n- a\n- b\n\n| H |\n|-|\n| 一 |\n\nEnd");
  const full_content = "## Plan\n\nEnd\n\n> Ship 🙂 on **Friday**.\n\n- [x] a\n  - c\n\n| H |\n|-|\n| 一二 |\n| 三 |";
  const { shadow_id, run_id } = await stet.op(
    "markdown_edit",
    { document_id: id, full_content, base_version: 1 },
    "Bot",
  );
  await stet.op("update_block", { document_id: id, match_text: "End", tags: ["last"], shadow_id }, "Bot");
  await stet.op("create", { title: "New", content: "Fresh *text*", shadow_id }, "Bot");

  const { documents } = await stet.api(`/runs/${run_id}`);
  expect(documents).toHaveLength(2);
  for (const { document_id, base_json, steps_json } of documents) {
    const replayed = steps_json.reduce(
      (doc, step) => Step.fromJSON(schema, step).apply(doc).doc,
      schema.nodeFromJSON(base_json),
    );
    const { content } = await stet.op("export_document", { document_id, shadow_id, output_format: "snapshot" }, "Bot");
    expect(replayed.toJSON()).toEqual(schema.nodeFromJSON(JSON.parse(content).page).toJSON());
  }
});
