// Stet's side of servers.js.
import { once } from "node:events";
import { Step } from "@tiptap/pm/transform";
import WebSocket from "ws";
import { schema } from "../../client/schema";
import { Site } from "../../live/site.js";

export class Stet {
  clients = 0;

  /** Signs in too. The server is stopped after, so that neither counts towards its memory. */
  async fill({ page, source }, count) {
    this.page = page;
    this.site = await Site.start();
    const ids = [];
    while (ids.length < count) ids.push(await this.site.create(source));
    await this.stop();
    return ids;
  }

  get process() {
    return this.site.server.process;
  }

  start() {
    return this.site.server.start();
  }

  stop(signal) {
    return this.site?.server.stop(signal);
  }

  async open(page, version) {
    const client = `c${this.clients++}`;
    const url = `${this.site.server.url.replace("http", "ws")}/d/${page}/socket?client=${client}&version=${version}`;
    const socket = new WebSocket(url, { headers: { Cookie: this.site.cookie } }).on("error", () => {});
    await once(socket, "message");
    return { socket, client: `${this.site.member}:${client}` };
  }

  async load(page) {
    const { doc, version } = await this.site.load(page);
    return { ...(await this.open(page, version)), textAt: (block) => doc.child(block).textContent };
  }

  /** One batch is in flight at a time, as in the editor. */
  async typist(page, block, keys) {
    await this.site.html(`/d/${page}`, { "HX-Request": "true" });
    const { socket, client } = await this.open(page, 1);
    const typist = { socket, acknowledged: 0, heard: [] };
    let [end, version, pressed, sent] = [this.page.resolve(0).posAtIndex(block + 1) - 1, 1, 0, 0];
    const send = () => {
      if (sent > typist.acknowledged || sent === pressed) return;
      let at = end;
      const steps = keys.slice(sent, pressed).map((text) => ({
        stepType: "replace",
        ...(text ? { from: at, to: at++, slice: { content: [{ type: "text", text }] } } : { to: at, from: --at }),
      }));
      socket.send(JSON.stringify({ type: "steps", first: sent + 1, seq: pressed, version, steps }));
      sent = pressed;
    };
    socket.on("message", (data) => {
      const [at, message] = [performance.now(), JSON.parse(data)];
      if (message.type === "refused" || message.type === "ack") throw new Error(`a batch was dropped: ${data}`);
      if (message.type !== "commit") return;
      typist.heard.push([at, message.steps]);
      version = message.version;
      for (const { to, slice } of message.steps) if (to <= end) end += slice ? 1 : -1;
      if (message.client === client) typist.acknowledged = message.seq;
      send();
    });
    typist.press = () => send(pressed++);
    return typist;
  }

  replay(heard, changed) {
    let doc = this.page;
    for (const [at, steps] of heard) {
      for (const step of steps) doc = Step.fromJSON(schema, step).apply(doc).doc;
      const $pos = doc.resolve(steps.at(-1).from);
      changed(at, $pos.index(0), $pos.parent.textContent);
    }
  }
}
