import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect } from "@playwright/test";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A file of docs/deploy, with only its addresses and paths changed. */
async function deployed(name, changes) {
  let text = await readFile(join(import.meta.dirname, "../../../docs/deploy", name), "utf8");
  for (const [from, to] of Object.entries(changes)) {
    expect(text).toContain(from);
    text = text.replaceAll(from, to);
  }
  return text;
}

const proxies = {
  async nginx({ folder, port, behind, keys }, file) {
    const site = await deployed("nginx.conf", {
      "/etc/letsencrypt/live/wiki.example.org": keys,
      "wiki.example.org": "localhost",
      "127.0.0.1:8080": behind,
      "listen 80": `listen 127.0.0.1:${await freePort()}`,
      "listen 443": `listen 127.0.0.1:${port}`,
    });
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${folder};`);
    await writeFile(
      file,
      `daemon off; master_process off; pid pid; events {} http { ${temporary.join(" ")}\n${site} }`,
    );
    return ["-p", folder, "-e", "log", "-c", file];
  },

  async caddy({ port, behind, keys }, file) {
    const site = await deployed("Caddyfile", {
      "wiki.example.org {": `localhost:${port} {\nbind 127.0.0.1\ntls ${keys}/fullchain.pem ${keys}/privkey.pem`,
      "127.0.0.1:8080": behind,
    });
    await writeFile(file, `{\nadmin off\nauto_https off\n}\n${site}`);
    return ["run", "--adapter", "caddyfile", "--config", file];
  },
};

/** nginx or Caddy on loopback with TLS, as `make test-proxy` sets it up. Stet is to listen on `behind`. */
export async function startProxy(name) {
  const folder = await mkdtemp(join(tmpdir(), "stet-proxy-"));
  const [port, behind] = [await freePort(), `127.0.0.1:${await freePort()}`];
  const keys = dirname(process.env.NODE_EXTRA_CA_CERTS);
  const args = await proxies[name]({ folder, port, behind, keys }, join(folder, "config"));
  const proxy = spawn(name, args, { stdio: "ignore", env: { PATH: process.env.PATH, HOME: folder } });
  const [ended, url] = [once(proxy, "exit"), `https://localhost:${port}`];
  await expect(() => fetch(url)).toPass({ timeout: 15_000 });
  const stop = async () => {
    proxy.kill("SIGKILL");
    await ended;
    await rm(folder, { recursive: true });
  };
  return { url, behind, stop };
}
