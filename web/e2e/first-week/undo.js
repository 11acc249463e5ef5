import { button, expect, open, saved, select, textOf, typeAfter } from "../support/fixtures.js";
import { items } from "./local-model.js";

export async function undo({ stet, look, mei, bo, inclusion: { id, original } }) {
  await typeAfter(bo, "pull requests (PRs).", "\n\nBe kind.");
  await select(bo, "the world");
  await bo.keyboard.type("our planet");
  await saved(bo);
  await stet.restart();
  const before = await stet.markdown(id);

  await open(mei, id);
  await mei.getByRole("radio", { name: "History" }).check();
  await expect(mei.locator(".sitting").first()).toBeVisible();
  await look(mei, "history");
  await mei.getByRole("radio", { name: "Assistant" }).check();
  const exchange = mei.locator(".exchange").last();
  const undoing = `/runs/${await exchange.getAttribute("data-run")}/undo`;
  const blocks = await stet.blocks(id);
  const entries = (...texts) => texts.map((text) => ({ block_id: blocks.find((b) => b.text.includes(text)).id }));
  expect(await stet.api(undoing, { dry_run: true })).toMatchObject({
    reverted: entries(items[0][1], items[2][1]),
    conflicts: entries("our planet"),
  });

  const dialog = mei.getByRole("dialog");
  await button(exchange, "Undo this run").click();
  await expect(dialog).toContainText(/2 changes will be undone.*1 change will be left/);
  await look(mei, "undo-preview");
  expect(await stet.markdown(id)).toBe(before);
  await button(dialog, "Undo 2 changes").click();
  await expect(dialog).toContainText(/1 change had to be left.*Conflict.*our planet/);
  await look(mei, "undone");
  await button(dialog, "Done").click();

  const after = original.replace(items[1][0], "all over our planet").replace("(PRs).\n", "$&\nBe kind.\n");
  expect(await stet.markdown(id)).toBe(after);
  await expect.poll(() => textOf(bo)).toContain(items[0][0]);
  expect((await stet.api(undoing, {})).reverted).toEqual([]);
  expect(await stet.markdown(id)).toBe(after);
  await bo.close();
}
