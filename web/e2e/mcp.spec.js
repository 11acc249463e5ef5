import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { connect, renamerOf } from "./support/agent.js";
import { expect, test } from "./support/fixtures.js";
import { binary } from "./support/server.js";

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
  const { changes, shadow_id } = await call("replace_text", { document_id, find: "Friday", replace: "Monday" });
  expect(changes).toMatchObject([{ after: "Ship Monday.", status: "pending" }]);
  const verdict = call("wait_for_review", { shadow_id });
  await stet.api(`/shadows/${shadow_id}/reject`, { change_ids: [changes[0].id], reason: "A quotation" });
  expect((await verdict).changes).toMatchObject([{ id: changes[0].id, status: "rejected", reason: "A quotation" }]);
  await client.close();
});
