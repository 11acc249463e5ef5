// The peer's side of servers.js.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { schema as table, upsertQuery } from "@hocuspocus/extension-sqlite";
import Database from "better-sqlite3";
import * as decoding from "lib0/decoding";
import * as encoding from "lib0/encoding";
import WebSocket from "ws";
import { prosemirrorToYDoc } from "y-prosemirror";
import * as Y from "yjs";

const [sync, auth, syncStatus] = [0, 2, 8];
const [stepOne, stepTwo, update] = [0, 1, 2];

const frame = (page, type, kind, bytes) =>
  encoding.encode((out) => {
    encoding.writeVarString(out, page);
    encoding.writeVarUint(out, type);
    encoding.writeVarUint(out, kind);
    encoding.writeVarUint8Array(out, bytes);
  });

function read(data) {
  const reader = decoding.createDecoder(data);
  decoding.readVarString(reader);
  const [type, kind] = [decoding.readVarUint(reader), decoding.readVarUint(reader)];
  return { type, kind, bytes: type === sync && kind !== stepOne ? decoding.readVarUint8Array(reader) : null };
}

function docOf(state) {
  const doc = new Y.Doc();
  Y.applyUpdate(doc, state);
  return { doc, blocks: doc.getXmlFragment("default").toArray() };
}

const textOf = (block) =>
  block
    .toArray()
    .flatMap((text) => text.toDelta().map(({ insert }) => insert))
    .join("");

export class Hocuspocus {
  file = join(mkdtempSync(join(tmpdir(), "peer-")), "pages.db");
  /** For each block that is typed in, the update of each key. All pages start alike, so they can share these. */
  updates = new Map();

  async fill({ page }, count) {
    this.state = Y.encodeStateAsUpdate(prosemirrorToYDoc(page, "default"));
    const names = Array.from({ length: count }, (_, i) => `page${i}`);
    const database = new Database(this.file).exec(table);
    for (const name of names) database.prepare(upsertQuery).run({ name, data: this.state });
    database.close();
    return names;
  }

  async start() {
    const script = join(import.meta.dirname, "hocuspocus-server.js");
    this.process = spawn(process.execPath, [script, this.file], { stdio: ["ignore", "pipe", "inherit"] });
    this.url = `ws://127.0.0.1:${Number(await once(this.process.stdout, "data"))}`;
  }

  async stop(signal) {
    if (this.process?.kill(signal)) await once(this.process, "exit");
  }

  async open(page, hear = () => {}) {
    const socket = new WebSocket(this.url).on("error", () => {});
    await once(socket, "open");
    socket.send(frame(page, auth, 0, new Uint8Array()));
    socket.send(frame(page, sync, stepOne, Y.encodeStateVector(new Y.Doc())));
    const state = await new Promise((resolve) =>
      socket.on("message", (data) => {
        const message = read(data);
        if (message.type === sync && message.kind === stepTwo) resolve(message.bytes);
        else hear(message);
      }),
    );
    return { socket, state };
  }

  async load(page) {
    const { socket, state } = await this.open(page);
    const { blocks } = docOf(state);
    return { socket, textAt: (block) => textOf(blocks[block]) };
  }

  updatesOf(block, keys) {
    if (this.updates.has(block)) return this.updates.get(block);
    const [{ doc, blocks }, made] = [docOf(this.state), []];
    const text = blocks[block].toArray().at(-1);
    doc.on("update", (bytes) => made.push(bytes));
    for (const key of keys) key ? text.insert(text.length, key) : text.delete(text.length - 1, 1);
    return this.updates.set(block, made).get(block);
  }

  async typist(page, block, keys) {
    const frames = this.updatesOf(block, keys).map((bytes) => frame(page, sync, update, bytes));
    const typist = { acknowledged: 0, heard: [] };
    const { socket } = await this.open(page, ({ type, bytes }) => {
      if (type === syncStatus) typist.acknowledged++;
      else if (bytes) typist.heard.push([performance.now(), bytes]);
    });
    return Object.assign(typist, { socket, press: (key) => socket.send(frames[key]) });
  }

  /** Applies what a typist heard, and tells when each block took which text. */
  replay(heard, changed) {
    const { doc, blocks } = docOf(this.state);
    let now;
    for (const block of this.updates.keys())
      blocks[block].observeDeep(() => changed(now, block, textOf(blocks[block])));
    for (const [at, bytes] of heard) {
      now = at;
      Y.applyUpdate(doc, bytes);
    }
  }
}
