import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = process.env.PATH.split(delimiter).flatMap((dir) => [
  join(dir, "chromium"),
  join(dir, "chromium-browser"),
]);

/** With no Chromium on PATH, Playwright takes its own. */
export const launchOptions = {
  executablePath: onPath.find((path) => existsSync(path)),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
};
