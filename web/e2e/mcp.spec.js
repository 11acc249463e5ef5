import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { corpus, expect, test } from "./support/fixtures.js";
import { binary, emailOf } from "./support/server.js";

const renamerOf = (stet) =>
  stet.command(["token", "add", "--email", emailOf("Mei"), "--agent", "renamer", "--allow", "replace_text"]);

async function connect(transport) {
  const client = new Client({ name: "renamer", version: "1" });
  await client.connect(transport);
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent;
  return { client, call };
}

async function pagesFolder(stet) {
  if (corpus) return join(corpus, "pages/tidb-docs-zh");
  const folder = join(stet.data, "pages");
  await mkdir(folder);
  for (let i = 0; i < 22; i++) await writeFile(join(folder, `${i}.md`), i < 20 ? `第 ${i} 个**调度**器` : "无关");
  return folder;
}

test("the official client renames a term on 20 pages as one review, and learns the verdict", async ({ stet, as }) => {
  await stet.import(await pagesFolder(stet));
  const requestInit = { headers: { Authorization: `Bearer ${await renamerOf(stet)}` } };
  const { client, call } = await connect(new StreamableHTTPClientTransport(new URL("/mcp", stet.url), { requestInit }));
  expect((await client.listTools()).tools.map((tool) => tool.name)).not.toContain("delete_block");

  const renamed = [];
  let staged;
  for (const { id } of (await call("list_documents", {})).documents) {
    const edit = { find: "调度", replace: "编排", match_scope: "document", shadow_id: staged?.shadow_id, more: true };
    const result = await call("replace_text", { document_id: id, ...edit });
    if (result.error) {
      expect(result.error.code).toBe("text_not_found");
    } else {
      staged = result;
      renamed.push(id);
    }
  }
  expect(renamed).toHaveLength(20);
  const { shadow_id, review_url } = staged;
  const { status, changes } = await call("complete_shadow", { shadow_id });
  expect(status).toBe("pending_review");
  const holding = async (text) => {
    const pages = await Promise.all(renamed.map((document_id) => call("query", { document_id })));
    return pages.filter((page) => page.plain_text.includes(text)).length;
  };
  expect(await holding("调度")).toBe(20);

  await stet.api(`/shadows/${shadow_id}/reject`, { change_ids: [changes[0].id], reason: "A quotation" });
  const waiting = call("wait_for_review", { shadow_id });
  const page = await as("Mei");
  await page.goto(review_url);
  await expect(page.locator("#main")).toContainText("renamer, for Mei");
  await page.getByRole("button", { name: "Accept all" }).first().click();
  const verdict = await waiting;
  expect(verdict.status).toBe("merged");
  expect(verdict.changes.filter((change) => change.status !== "accepted")).toMatchObject([
    { id: changes[0].id, status: "rejected", reason: "A quotation" },
  ]);
  expect(await holding("调度")).toBe(1);
  await client.close();
});

test("stet mcp serves the same tools over stdio, and outlives a restart", async ({ stet }) => {
  const document_id = await stet.create("Ship Friday.");
  await expect(stet.command(["mcp", "--token", "wrong"])).rejects.toThrow(/--token/);
  const env = { STET_URL: stet.url, STET_TOKEN: await renamerOf(stet) };
  const { client, call } = await connect(new StdioClientTransport({ command: binary, args: ["mcp"], env }));
  expect((await client.listTools()).tools.map((tool) => tool.name)).toContain("replace_text");
  expect((await call("delete_block", { document_id, match_text: "Ship" })).error.code).toBe("operation_disabled");
  await stet.stop();
  await expect(call("query", { document_id })).rejects.toThrow(/stet serve/);
  await stet.start();
  const { changes } = await call("replace_text", { document_id, find: "Friday", replace: "Monday" });
  expect(changes).toMatchObject([{ after: "Ship Monday.", status: "pending" }]);
  await client.close();
});
