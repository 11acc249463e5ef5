import { pgCtl, postgres } from "./support/cluster.js";
import { ask, expect, saved, select, test, textOf } from "./support/fixtures.js";
import { gate, Model, use } from "./support/model.js";

test.skip(!postgres, "it needs PostgreSQL; run make test-postgres");

test("typists on three servers lose nothing to a killed server or to PostgreSQL's crash", async ({ stet, as }) => {
  const id = await stet.create("A\n\nB\n\nC");
  const pages = [];
  for (const [i, name] of ["Ana", "Mei", "Ana"].entries()) {
    stet.only = stet.servers[i];
    pages.push(await as(name, id));
    pages[i].expected = /status of 50[03]|ERR_EMPTY_RESPONSE|ERR_INCOMPLETE/;
    await select(pages[i], "ABC"[i], "end");
  }
  stet.only = undefined;
  stet.down = true;
  await expect(pages[0].locator("stet-faces [role=img]")).toHaveCount(2);

  let typed = "";
  const typeThrough = async (trouble) => {
    let over = false;
    const troubled = trouble().finally(() => {
      over = true;
    });
    do {
      const keys = `${typed.length};`;
      typed += keys;
      await Promise.all(pages.map((page) => page.keyboard.type(keys, { delay: 20 })));
    } while (!over);
    await troubled;
    for (const page of pages) await saved(page);
    for (const page of pages) await expect.poll(() => textOf(page)).toBe(`A${typed}\nB${typed}\nC${typed}`);
  };
  await typeThrough(() => stet.servers[1].stop("SIGKILL"));
  await typeThrough(() => pgCtl("restart", "-m", "fast"));
  await typeThrough(() => stet.servers[1].start());
  await typeThrough(() => pgCtl("restart", "-m", "immediate"));

  expect((await stet.blocks(id)).map(({ text }) => text)).toEqual(["A", "B", "C"].map((first) => first + typed));
  expect(await stet.command(["verify"])).toContain("All is whole");
});

test("a run streams from another server, and what it staged outlives its own", async ({ stet, as }) => {
  const model = await Model.start();
  try {
    stet.flags = model.flags;
    await stet.restart();
    const id = await stet.create("Ship Friday.");
    const goOn = gate();
    model.script.push([use("replace_text", { document_id: id, find: "Friday", replace: "Monday" })]);
    model.script.push(["First thought.", goOn, " Second thought.", gate()]);
    stet.only = stet.servers[0];
    const page = await as("Ana", id);
    await expect(await ask(page, "hmm")).toContainText("First thought.");

    stet.only = stet.servers[1];
    await page.reload();
    const exchange = page.locator(".exchange").last();
    await expect(exchange).toContainText("First thought.");
    goOn.open();
    await expect(exchange).toContainText("Second thought.");

    await stet.servers[0].stop("SIGKILL");
    await expect(exchange.getByRole("button", { name: "Retry" })).toBeVisible();
    await expect(exchange).toContainText("Second thought.");
    stet.only = stet.servers[2];
    const [shadow] = (await stet.op("document_info", { document_id: id })).open_shadow_ids;
    await expect.poll(async () => (await stet.api(`/shadows/${shadow}`)).status).toBe("pending_review");
    await stet.api(`/shadows/${shadow}/accept`, {});
    await expect.poll(() => textOf(page)).toBe("Ship Monday.");
  } finally {
    model.stop();
  }
});
