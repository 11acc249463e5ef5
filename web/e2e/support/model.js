import { once } from "node:events";
import { createServer } from "node:http";

/** A scripted model on loopback. A reply is a list of text, tool calls made by `use`, and promises to wait for. */
export class Model {
  script = [];
  requests = [];

  static async start() {
    const model = new Model();
    model.server = createServer((request, response) => model.#answer(request, response)).listen(0, "127.0.0.1");
    await once(model.server, "listening");
    model.flags = ["--model-url", `http://127.0.0.1:${model.server.address().port}/v1`, "--model", "scripted"];
    return model;
  }

  stop() {
    this.server.closeAllConnections();
    this.server.close();
  }

  async #answer(request, response) {
    this.requests.push(Buffer.concat(await request.toArray()).toString());
    const reply = this.script.shift();
    if (!reply) return response.writeHead(400).end('{"error":"the script has ended"}');
    response.writeHead(200, { "Content-Type": "text/event-stream" });
    const send = (data) => response.write(`data: ${JSON.stringify(data)}\n\n`);
    for (const step of reply) {
      const part = await step;
      if (part) send({ choices: [{ delta: typeof part === "string" ? { content: part } : { tool_calls: [part] } }] });
    }
    send({ choices: [{ delta: {}, finish_reason: "stop" }], usage: { prompt_tokens: 900, completion_tokens: 40 } });
    response.end("data: [DONE]\n\n");
  }
}

export const use = (name, parameters) => ({
  id: crypto.randomUUID(),
  function: { name, arguments: JSON.stringify(parameters) },
});

/** A promise for a script to wait at, until its `open` is called. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = () => resolve();
  });
  return Object.assign(opened, { open });
}
