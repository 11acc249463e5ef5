// A stand-in for the server's side of the socket, with a network that delivers only when a test says so.
import { EditorState } from "@tiptap/pm/state";
import { Step, Transform } from "@tiptap/pm/transform";
import { rebaseSteps } from "prosemirror-collab";
import { schema } from "../../schema";
import { Replica, syncPlugin } from "../replica";
import { Session } from "../session";

export class Server {
  commits = [];
  links = new Set();
  lastSeq = new Map();
  refusal = null;

  constructor(...paragraphs) {
    const blocks = paragraphs.map((text, i) => schema.node("paragraph", { id: `p${i}` }, schema.text(text)));
    this.docs = [schema.node("doc", null, blocks)];
  }

  get doc() {
    return this.docs.at(-1);
  }

  openSocket = (query) => {
    const params = new URLSearchParams(query);
    const link = {
      client: `m:${params.get("client")}`,
      up: [],
      down: this.commits.slice(Number(params.get("version"))),
    };
    link.down.push({ type: "ready", version: this.commits.length });
    link.socket = { send: (frame) => link.up.push(JSON.parse(frame)), close: () => (link.closed = true) };
    this.links.add(link);
    return link.socket;
  };

  commit(steps, sender = {}) {
    this.docs.push(steps.reduce((tr, step) => tr.step(step), new Transform(this.doc)).doc);
    const commit = { type: "commit", version: this.commits.length + 1, steps, ...sender };
    this.commits.push(commit);
    for (const link of this.links) link.down.push(commit);
  }

  take(link, { type, seq, version, steps: json }) {
    if (type !== "steps") return;
    if (this.refusal) return link.down.push({ type: "refused", seq, error: { message: this.refusal } });
    if (seq <= (this.lastSeq.get(link.client) ?? 0)) return link.down.push({ type: "ack", seq });
    let tr = json.reduce((tr, step) => tr.step(Step.fromJSON(schema, step)), new Transform(this.docs[version]));
    let pending = tr.steps.map((step, i) => ({ step, inverted: step.invert(tr.docs[i]) }));
    for (const commit of this.commits.slice(version)) {
      tr = new Transform(tr.doc);
      pending = rebaseSteps(pending, commit.steps, tr);
    }
    if (pending.length === 0) return link.down.push({ type: "ack", seq });
    this.lastSeq.set(link.client, seq);
    this.commit(
      pending.map(({ step }) => step),
      { client: link.client, seq },
    );
  }

  /** Delivers one message in each direction that is asked for. A closed socket's last frames still arrive. */
  pass(link, { up = true, down = true } = {}) {
    if (up && link.up.length > 0) this.take(link, link.up.shift());
    if (down && link.down.length > 0) {
      const data = JSON.stringify(link.down.shift());
      if (!link.closed) link.socket.onmessage({ data });
    }
  }

  settle() {
    const busy = () => [...this.links].find((link) => link.up.length + link.down.length > 0);
    for (let link = busy(); link; link = busy()) this.pass(link);
  }

  cut(link) {
    this.links.delete(link);
    link.socket.onclose?.();
  }

  restart() {
    for (const link of [...this.links]) this.cut(link);
  }

  join(client) {
    const losses = [];
    const host = {
      state: EditorState.create({ doc: this.doc, plugins: [syncPlugin()] }),
      dispatch: (tr) => (host.state = host.state.apply(tr)),
    };
    const options = { member: "m", client, openSocket: this.openSocket, onLoss: (loss) => losses.push(loss) };
    const session = new Session(new Replica(host, this.commits.length), options);
    const edit = (change) => {
      host.dispatch(change(host.state.tr));
      session.edited();
    };
    return { host, session, options, losses, edit };
  }
}
