import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, saved, select, test, textOf } from "./support/fixtures.js";
import { binary } from "./support/server.js";

async function startMirror(stet, folder) {
  const mirror = spawn(binary, ["mirror", folder, "--url", stet.url, "--token", await stet.token("Ana")]);
  await once(mirror.stdout, "data");
  mirror.stdout.resume();
  return mirror;
}

async function kill(mirror) {
  mirror.kill("SIGKILL");
  await once(mirror, "exit");
}

function patch(file, line, before, after) {
  const running = promisify(execFile)("patch", ["--no-backup-if-mismatch", file]);
  running.child.stdin.end(`--- a\n+++ b\n@@ -${line} +${line} @@\n-${before}\n+${after}\n`);
  return running;
}

test("patches to a mirrored file and typing in its page both survive, and so does a kill", async ({ stet, as }) => {
  const steps = Array.from({ length: 8 }, (_, i) => `Step ${i}`);
  const id = await stet.create(`${steps.map((step) => `- ${step}`).join("\n")}\n\nTyped:`);
  const ids = (await stet.blocks(id)).map((block) => block.id);
  const folder = join(stet.data, "mirror");
  const file = join(folder, "Notes.md");
  const ana = await as("Ana", id);
  let mirror = await startMirror(stet, folder);
  try {
    await select(ana, "Typed:", "end");
    let typed = "Typed:";
    for (const [i, step] of steps.entries()) {
      const words = ` word ${i} 中文`;
      typed += words;
      await Promise.all([
        ana.keyboard.type(words, { delay: 25 }),
        patch(file, i + 1, `- ${step}`, `- ${step} is done`),
      ]);
      if (i === 4) {
        await kill(mirror);
        mirror = await startMirror(stet, folder);
      }
    }
    await saved(ana);
    const done = steps.map((step) => `${step} is done`);
    const markdown = `${done.map((step) => `- ${step}`).join("\n")}\n\n${typed}\n`;
    await expect.poll(() => textOf(ana)).toBe(`${done.join("\n")}\n${typed}`);
    await expect.poll(() => readFile(file, "utf8")).toBe(markdown);
    expect(await stet.markdown(id)).toBe(markdown);
    expect((await stet.blocks(id)).map((block) => block.id)).toEqual(ids);
    expect(await readdir(folder)).toEqual([".stet", "Notes.md"]);
  } finally {
    await kill(mirror);
  }
});

test("a page exports from its menu as HTML that needs no server, and the workspace from Settings", async ({
  stet,
  as,
}, info) => {
  const id = await stet.create("Area grows as $r^2$.", "面积");
  const ana = await as("Ana", id);
  const download = async (button) => {
    const [file] = await Promise.all([
      ana.waitForEvent("download"),
      ana.getByRole("button", { name: button, exact: true }).click(),
    ]);
    return file;
  };
  await ana.getByRole("button", { name: "Page actions" }).click();
  await ana.getByRole("button", { name: "Export…" }).click();
  await ana.getByRole("radio", { name: /^HTML/ }).check();
  const page = await download("Export");
  expect(page.suggestedFilename()).toBe("面积.html");
  await page.saveAs(info.outputPath("page.html"));
  await expect(ana.getByRole("dialog")).toHaveCount(0);

  await ana.goto("/settings/export");
  expect((await download("Export the workspace")).suggestedFilename()).toMatch(/\.zip$/);

  await ana.goto(pathToFileURL(info.outputPath("page.html")).href);
  await expect(ana.getByRole("heading", { name: "面积" })).toBeVisible();
  await expect(ana.locator("math msup")).toBeVisible();
});
