import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp } from "node:fs/promises";
import { createServer, request as forward } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { Server } from "./server.js";

const run = promisify(execFile);

/** The PostgreSQL server of `make test-postgres`, if this is run by it. */
export const postgres = process.env.STET_TEST_DATABASE;

export const pgCtl = (...args) => run(process.env.STET_TEST_POSTGRES, args);

/** Three servers on one database, behind a balancer that sends each request to the next. It stands in for one `Server`. */
export class Cluster extends Server {
  #turn = 0;

  static async start() {
    const cluster = new Cluster();
    const database = new URL(postgres);
    database.pathname = `stet_${randomUUID().slice(0, 8)}`;
    await run("psql", [postgres, "-c", `CREATE DATABASE ${database.pathname.slice(1)}`]);
    cluster.data = await mkdtemp(join(tmpdir(), "stet-"));
    cluster.env = { STET_DATABASE: database.href, STET_SECRET: "shared" };
    cluster.balancer = createServer((request, response) => cluster.#pass(request, response))
      .on("upgrade", (request, socket) => cluster.#tunnel(request, socket))
      .listen(0, "127.0.0.1");
    await once(cluster.balancer, "listening");
    cluster.url = `http://127.0.0.1:${cluster.balancer.address().port}`;
    cluster.servers = await Promise.all(
      [1, 2, 3].map(async () => {
        const proxy = { url: cluster.url, behind: `127.0.0.1:${await freePort()}` };
        return Object.assign(new Server(), { data: cluster.data, env: cluster.env, proxy });
      }),
    );
    await cluster.start();
    return cluster;
  }

  async start() {
    for (const server of this.servers) server.flags = this.flags;
    await Promise.all(this.servers.map((server) => server.start()));
    this.output = this.servers[0].output;
  }

  async stop(signal) {
    this.down = true;
    await Promise.all(this.servers.map((server) => server.stop(signal)));
  }

  async remove() {
    await super.remove();
    this.balancer.closeAllConnections();
    this.balancer.close();
  }

  /** The next server in turn, or `only` while that is set. One that was stopped is passed over. */
  #next() {
    const up = this.servers.filter(({ process, output }) => output && !process.killed);
    const [host, port] = (this.only ?? up[this.#turn++ % up.length] ?? this.servers[0]).proxy.behind.split(":");
    return { host, port };
  }

  #pass(request, response) {
    const { method, headers, url: path } = request;
    const passed = forward({ ...this.#next(), method, headers, path, agent: false }, (reply) => {
      response.writeHead(reply.statusCode, reply.rawHeaders).flushHeaders();
      reply.on("error", () => response.destroy()).pipe(response);
    });
    request.pipe(passed.on("error", () => response.destroy()));
    response.on("close", () => passed.destroy());
  }

  #tunnel({ method, url, headers }, socket) {
    const server = connect({ ...this.#next(), noDelay: true });
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    server.write(`${method} ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    socket.pipe(server).pipe(socket);
    for (const end of [socket, server]) end.on("error", () => [socket, server].map((each) => each.destroy()));
  }
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await promisify(probe.close.bind(probe))();
  return port;
}
