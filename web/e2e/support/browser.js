import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = (...names) =>
  names.flatMap((name) => process.env.PATH.split(delimiter).map((dir) => join(dir, name))).find(existsSync);

/** With no Chromium on PATH, Playwright takes its own. */
export const launchOptions = {
  executablePath: onPath("chromium", "chromium-browser"),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
};

/** The same engine without the browser's own interface, which each window would start again. */
export const shellOptions = {
  ...launchOptions,
  executablePath: onPath("chromium-headless-shell") ?? launchOptions.executablePath,
};
