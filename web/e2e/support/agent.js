import { Client } from "@modelcontextprotocol/client";
import { emailOf } from "./server.js";

/** The token of Mei's agent, which may only replace text. */
export const renamerOf = (stet) =>
  stet.command(["token", "add", "--email", emailOf("Mei"), "--agent", "renamer", "--allow", "replace_text"]);

/** MCP's own client. `call` gives a tool's result, or its refusal as `error`. */
export async function connect(transport) {
  const client = new Client({ name: "renamer", version: "1" });
  await client.connect(transport);
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent;
  return { client, call };
}
