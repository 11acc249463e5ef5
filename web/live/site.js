// The real server, and the editor's real sync code without a browser around it.
import { EditorState } from "@tiptap/pm/state";
import { Step, Transform } from "@tiptap/pm/transform";
import { schema } from "../client/schema";
import { Dialer } from "../client/sync/dialer";
import { Replica, syncPlugin } from "../client/sync/replica";
import { Session } from "../client/sync/session";
import { Cluster, pgCtl, postgres } from "../e2e/support/cluster.js";
import { emailOf, password, Server } from "../e2e/support/server.js";

export const textOf = (doc) => doc.textBetween(0, doc.content.size, "\n");

export class Site {
  /** Settled whenever the server is up. */
  up = Promise.resolve();
  crashes = 0;

  static async start() {
    const site = new Site();
    site.server = await (postgres ? Cluster : Server).start();
    await site.server.addMember("Ana");
    await site.server.token("Ana");
    const body = new URLSearchParams({ email: emailOf("Ana"), password });
    const reply = await fetch(`${site.server.url}/login`, { method: "POST", body, redirect: "manual" });
    site.cookie = reply.headers.getSetCookie()[0].split(";")[0];
    site.member = (await site.html("/trash")).match(/data-member="(\w+)"/)[1];
    return site;
  }

  crash() {
    // Of several servers, each is killed in its turn, and then PostgreSQL.
    const victim = postgres ? this.server.servers[this.crashes++ % 4] : this.server;
    this.up = this.up.then(() => victim?.restart("SIGKILL") ?? pgCtl("restart", "-m", "immediate"));
    return this.up;
  }

  /** Repeats an action that a crash has cut short. */
  async patiently(action) {
    for (let tries = 0; ; tries++) {
      await this.up;
      try {
        return await action();
      } catch (error) {
        if (tries > 5 || !(error instanceof TypeError || /"unavailable"/.test(error))) throw error;
      }
    }
  }

  html(path, headers = {}) {
    const request = { headers: { Cookie: this.cookie, ...headers } };
    return this.patiently(async () => {
      const reply = await fetch(this.server.url + path, request);
      if (reply.status === 503) throw new TypeError("the database is down");
      return reply.text();
    });
  }

  create(markdown) {
    return this.patiently(() => this.server.create(markdown));
  }

  /** The page as a browser gets it. */
  async load(page) {
    const html = await this.html(`/d/${page}`, { "HX-Request": "true" });
    const json = html.match(/<script[^>]*application\/json[^>]*>(.*?)<\/script>/s)[1];
    return { doc: schema.nodeFromJSON(JSON.parse(json)), version: Number(html.match(/data-version="(\d+)"/)[1]) };
  }

  socket(page, query) {
    const url = `${this.server.url.replace("http", "ws")}/d/${page}/socket${query}`;
    const socket = new WebSocket(url, { headers: { Cookie: this.cookie } });
    // Node tells of a failed handshake with no close event.
    socket.onerror = () => socket.onclose?.({ code: 1006, reason: "" });
    return socket;
  }

  /** Each commit of a page's log, with the document that ProseMirror makes of it. */
  history(page, doc) {
    const read = (resolve, reject) => {
      const commits = [];
      const socket = this.socket(page, "?client=reader&version=1");
      socket.onclose = () => reject(new TypeError("the socket closed"));
      socket.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        if (message.type === "ready") {
          resolve(commits);
          socket.close();
        } else if (message.type === "commit") {
          const tr = new Transform(commits.at(-1)?.doc ?? doc);
          for (const step of message.steps) tr.step(Step.fromJSON(schema, step));
          commits.push({ ...message, before: tr.before, doc: tr.doc });
        }
      };
    };
    return this.patiently(() => new Promise(read));
  }

  /** An open editor. `options` are a session's. */
  tab(page, { doc, version }, client, options = {}, plugins = []) {
    const tab = {
      losses: [],
      state: EditorState.create({ doc, plugins: [syncPlugin(), ...plugins] }),
      dispatch(tr) {
        tab.state = tab.state.apply(tr);
      },
      edit(change) {
        const { tr } = tab.state;
        change(tr);
        tab.dispatch(tr);
        tab.session.edited();
      },
    };
    for (const plugin of plugins) plugin.spec.view?.(tab);
    tab.options = {
      member: this.member,
      client,
      dialer: new Dialer(2, 100),
      openSocket: (query) => this.socket(page, query),
      onLoss: (loss) => tab.losses.push(loss),
      ...options,
    };
    tab.session = new Session(new Replica(tab, version), tab.options);
    return tab;
  }
}

/** Waits for a condition, and fails with `problem()` if it does not come about. */
export async function until(condition, problem = () => String(condition)) {
  for (const deadline = Date.now() + 60_000; !(await condition()); ) {
    if (Date.now() > deadline) throw new Error(problem());
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}
