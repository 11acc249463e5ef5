import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { editor, expect, saved, test } from "./support/fixtures.js";

const picture = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"/>';

async function folderOf(files) {
  const folder = test.info().outputPath("notes");
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  return folder;
}

test("a folder is picked, followed through its links, and taken back", async ({ stet, as }) => {
  const folder = await folderOf({
    "Start.md": "[[周报#Costs|the costs]]\n\n![plan](img/plan%201.svg)",
    "会议/周报.md": "## Costs",
    "img/plan 1.svg": picture,
    "old.md": Buffer.from("caf\xe9", "latin1"),
  });
  const page = await as("Ana");
  await page.locator("#sidebar").getByRole("link", { name: "Import", exact: true }).click();
  await page.locator("[name=folder]").setInputFiles(folder);
  await expect(page.locator("#import-outcome")).toHaveText("3 new pages · 1 file not imported");
  await expect(page.locator(".notes.failed")).toContainText(/old.md\s*Line 1 is not UTF-8/);
  const report = page.url();

  await page.locator("#tree").getByRole("link", { name: "Start" }).click();
  await saved(page);
  await expect(editor(page).locator("img[alt=plan]")).toHaveJSProperty("naturalWidth", 20);
  await editor(page).getByText("the costs").click();
  await expect(editor(page).locator(".linked")).toHaveText("Costs");

  await page.goto(report);
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Take back import" }).click();
  await expect(page.locator("#import-outcome")).toHaveText("Taken back");
  await expect(page.locator("#tree").getByRole("link")).toHaveCount(0);

  await page.getByRole("link", { name: "All imports" }).click();
  const drop = async (name) => {
    const dataTransfer = await page.evaluateHandle((name) => {
      const data = new DataTransfer();
      data.items.add(new File(["# Dropped"], name));
      return data;
    }, name);
    await page.locator(".drop").dispatchEvent("drop", { dataTransfer });
  };
  page.expected = /status of 400/;
  await drop("broken.zip");
  await expect(page.locator("stet-import [role=alert]")).toContainText("Nothing was imported. It is not a zip");
  await drop("a.md");
  await expect(page.locator("#import-outcome")).toHaveText("1 new page");
  expect((await stet.api("/documents")).documents.map(({ title }) => title)).toEqual(["Dropped"]);
});

test("an import whose server is killed is finished by running it again", async ({ stet }) => {
  const count = 1200;
  const folder = await folderOf(
    Object.fromEntries(
      Array.from({ length: count }, (_, i) => [`p${i}.md`, `[[p${count - 1}]]\n\n${"word ".repeat(999)}`]),
    ),
  );
  const latest = async () => (await stet.api("/imports")).imports[0];
  await stet.token("Ana");
  const first = stet.import(folder).catch((error) => error);
  await expect.poll(async () => (await latest())?.created ?? 0, { intervals: [5] }).toBeGreaterThan(0);
  await stet.stop("SIGKILL");
  expect((await first).stderr).toContain("run the import again");
  await stet.start();
  expect((await latest()).status).toBe("interrupted");

  const [page] = await stet.import(folder);
  expect((await stet.api("/imports")).imports).toMatchObject([{ status: "done", created: count, updated: 0 }]);
  const [, last] = (await stet.markdown(page.id)).match(/\/d\/(\w+)/);
  expect((await stet.op("document_info", { document_id: last })).title).toBe(`p${count - 1}`);
});
