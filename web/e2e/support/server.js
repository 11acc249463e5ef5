import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

export const binary = process.env.STET_BIN ?? join(import.meta.dirname, "../../../.cache/bin/stet");

export const password = "correct horse";
export const emailOf = (name) => `${name.toLowerCase()}@example.org`;

/** The real program on a data folder of its own. */
export class Server {
  output = "";
  down = false;
  flags = [];
  env = {};
  #tokens = new Map();

  static async start(proxy) {
    const server = new Server();
    server.data = await mkdtemp(join(tmpdir(), "stet-"));
    server.proxy = proxy;
    await server.start();
    return server;
  }

  async start() {
    const address = this.proxy?.behind ?? (this.url ? new URL(this.url).host : "127.0.0.1:0");
    const behind = this.proxy ? ["--base-url", this.proxy.url, "--trusted-proxy", "127.0.0.1"] : [];
    const env = { ...process.env, ...this.env };
    this.process = spawn(binary, ["serve", "--addr", address, "--data", this.data, ...behind, ...this.flags], { env });
    this.process.stderr.on("data", (chunk) => process.stderr.write(chunk));
    this.output = "";
    this.process.stdout.on("data", (chunk) => {
      this.output += chunk;
    });
    const failed = once(this.process, "exit").then(([code]) => {
      if (!this.output) throw new Error(`stet serve exited with ${code}`);
    });
    await Promise.race([once(this.process.stdout, "data"), failed]);
    this.url = this.output.match(/https?:\S+/)[0];
  }

  async stop(signal = "SIGTERM") {
    if (this.process.exitCode !== null || this.process.signalCode !== null) return;
    this.down = true;
    this.process.kill(signal);
    await once(this.process, "exit");
  }

  async restart(signal) {
    await this.stop(signal);
    await this.start();
  }

  async remove() {
    await this.stop("SIGKILL");
    await this.proxy?.stop();
    await rm(this.data, { recursive: true });
  }

  /** Runs the program to its end, and gives its `stdout` and `stderr`. */
  run(args, input = "") {
    const env = { ...process.env, ...this.env, STET_DATA: this.data, STET_URL: this.url };
    const running = promisify(execFile)(binary, args, { env });
    running.child.stdin.end(input);
    return running;
  }

  async command(args, input) {
    return (await this.run(args, input)).stdout.trim();
  }

  addMember(name, role = "editor") {
    return this.command(
      ["user", "add", "--email", emailOf(name), "--name", name, "--role", role, "--password-stdin"],
      password,
    );
  }

  /** A member's personal token or, given an agent's name, that agent's with every write on. */
  async token(name, agent) {
    const key = `${name} ${agent}`;
    const flags = agent ? ["--agent", agent, "--allow", "all"] : [];
    if (!this.#tokens.has(key))
      this.#tokens.set(key, await this.command(["token", "add", "--email", emailOf(name), ...flags]));
    return this.#tokens.get(key);
  }

  /** Calls the API, and fails on a refusal. */
  async call(token, path, body) {
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    });
    const reply = await response.json();
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(reply)}`);
    return reply;
  }

  /** Calls it as Ana or as her agent. */
  async api(path, body, agent) {
    return this.call(await this.token("Ana", agent), path, body);
  }

  op(operation, params, agent) {
    return this.api("/ops", { operation, ...params }, agent);
  }

  async create(content, title = "Notes") {
    return (await this.op("create", { title, content })).document_id;
  }

  async markdown(id) {
    return (await this.op("export_document", { document_id: id })).content;
  }

  async blocks(id) {
    return (await this.op("query", { document_id: id })).blocks;
  }

  async import(path) {
    await this.command(["import", path, "--token", await this.token("Ana")]);
    return this.pages();
  }

  async pages() {
    return (await this.api("/documents?limit=1000")).documents;
  }
}
