import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = (...names) =>
  names.flatMap((name) => process.env.PATH.split(delimiter).map((dir) => join(dir, name))).find(existsSync);

// Pages may show remote images, and no test reaches another host. Routing would see to that too, but it delays every
// request and turns off the cache. Unlike localhost, wiki.test is no secure context.
const hosts = "MAP wiki.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost";

/** With no Chromium on PATH, Playwright takes its own. */
export const launchOptions = {
  executablePath: onPath("chromium", "chromium-browser"),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    `--host-resolver-rules=${hosts}`,
  ],
};

/** The same engine without the browser's own interface, which each window would start again. */
export const shellOptions = {
  ...launchOptions,
  executablePath: onPath("chromium-headless-shell") ?? launchOptions.executablePath,
};
