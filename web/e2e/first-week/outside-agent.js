import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { connect, renamerOf } from "../support/agent.js";
import { button, editor, expect, open } from "../support/fixtures.js";

export async function outsideAgent(week) {
  const { stet, look, mei, tidb, idOf } = week;
  const token = await renamerOf(stet);
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  const { client, call } = await connect(new StreamableHTTPClientTransport(new URL("/mcp", stet.url), { requestInit }));

  const originals = new Map();
  let staged;
  for (const { id } of tidb) {
    const edit = { find: "调度", replace: "编排", match_scope: "document", shadow_id: staged?.shadow_id, more: true };
    const result = await call("replace_text", { document_id: id, ...edit });
    if (result.error) {
      expect(result.error.code).toBe("text_not_found");
    } else {
      staged = result;
      originals.set(id, await stet.markdown(id));
    }
  }
  expect(originals.size).toBe(20);
  const { shadow_id, review_url, run_id } = staged;
  expect((await call("complete_shadow", { shadow_id })).status).toBe("pending_review");

  await expect(stet.call(token, `/shadows/${shadow_id}/accept`, {})).rejects.toThrow('"code":"forbidden"');
  expect((await client.listTools()).tools.map((tool) => tool.name)).not.toContain("delete_block");
  const deletion = { operation: "delete_block", document_id: idOf("TiDB 简介"), match_text: "协同编辑" };
  await expect(stet.call(token, "/ops", deletion)).rejects.toThrow('"code":"operation_disabled"');
  for (const id of originals.keys()) expect(await stet.markdown(id)).toContain("调度");

  await mei.goto(review_url);
  await expect(mei.locator(".review-bar")).toContainText("renamer, for Mei");
  await expect(mei.locator("#review-sides > header")).toHaveCount(20);
  await look(mei, "twenty-pages");
  await button(mei, /^Accept these/)
    .first()
    .click();
  await expect(mei.locator(".review-bar")).toContainText("19 pages");
  const verdict = call("wait_for_review", { shadow_id });
  await button(mei, "Accept all").click();
  expect((await verdict).status).toBe("merged");
  await expect(mei.locator(".review-bar")).toContainText("Merged");
  await look(mei, "merged");

  const links = (markdown) => markdown.match(/\/d\/[\w#-]+/g);
  for (const [id, original] of originals) {
    expect((await call("query", { document_id: id })).plain_text).not.toContain("调度");
    expect(links(await stet.markdown(id))).toEqual(links(original));
  }
  const { results } = await call("search_documents", { query: "编排", limit: 50 });
  expect(results.map((result) => result.document_id)).toEqual(expect.arrayContaining([...originals.keys()]));

  const [from, to] = [...originals]
    .flatMap(([id, original]) => (links(original) ?? []).map((link) => [id, link]))
    .find(([id, link]) => originals.has(link.slice(3)) && link !== `/d/${id}`);
  await open(mei, from);
  await editor(mei).locator(`a[href="${to}"]`).first().click();
  await expect(mei).toHaveURL(to);
  await client.close();
  Object.assign(week, { renamer: { token, run: run_id, originals } });
}
