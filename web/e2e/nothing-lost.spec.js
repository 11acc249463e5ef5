import { editor, expect, saved, select, test, textOf, typeAfter } from "./support/fixtures.js";
import { emailOf, password } from "./support/server.js";

const status = (page, text) => expect(page.locator("stet-status")).toContainText(text);
const stored = (stet, id, ...texts) =>
  expect.poll(async () => (await stet.blocks(id)).map(({ text }) => text)).toEqual(texts);
const alert = (page, text) => page.locator(".save-alert", { hasText: text });
const drafts = (page) => page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("stet:draft")));

async function type(page, after, text) {
  await select(page, after, "end");
  await page.keyboard.type(text);
}

/** Lets a test cut a browser's sockets while its other requests go on. Call it before the page loads. */
async function socketSwitch(page) {
  const open = [];
  let isCut = false;
  await page
    .context()
    .routeWebSocket(/socket/, (socket) => (isCut ? socket.close() : open.push(socket, socket.connectToServer())));
  return {
    async cut(shown = page) {
      isCut = true;
      await Promise.all(open.splice(0).map((socket) => socket.close()));
      await status(shown, "Offline");
    },
    async mend(shown = page) {
      isCut = false;
      await shown?.evaluate(() => dispatchEvent(new Event("online")));
    },
  };
}

test("three restarts, with typing during one, leave each paragraph once", async ({ stet, as }) => {
  const id = (await stet.op("import_document", { title: "Notes", content: "One\n\nTwo" })).document_id;
  const pages = await Promise.all([as("Ana", id), as("Mei", id)]);
  for (const signal of ["SIGTERM", "SIGKILL", "SIGINT"]) {
    await stet.stop(signal);
    for (const page of pages) await status(page, "Offline");
    if (signal === "SIGKILL") await type(pages[1], "Two", "\nThree");
    await stet.start();
    for (const page of pages) await saved(page);
  }
  await stored(stet, id, "One", "Two", "Three");
  for (const page of pages) await expect.poll(() => textOf(page)).toBe("One\nTwo\nThree");
});

test("a title survives an outage, a reload and going back", async ({ stet, as }) => {
  const [id, other] = [await stet.create("Text", "A"), await stet.create("", "Other")];
  const ana = await as("Ana", id);
  const titled = (title) =>
    expect.poll(async () => (await stet.pages()).find((page) => page.id === id).title).toBe(title);
  const add = async (text) => {
    await ana.locator("#title").click();
    await ana.keyboard.insertText(text);
  };
  await stet.stop();
  await add("\nB");
  await expect(ana.locator("#title")).toHaveValue("A B");
  await Promise.all([
    ana.waitForEvent("requestfailed", (request) => request.url().endsWith("/title")),
    editor(ana).click(),
  ]);
  await stet.start();
  await titled("A B");
  await expect(ana.locator("#notices")).toBeHidden();
  await add(" C");
  await ana.reload();
  await titled("A B C");
  for (const name of ["Other", "A B C"]) {
    await ana.locator("#tree").getByRole("link", { name }).click();
    await expect(ana.locator("#title")).toHaveValue(name);
  }
  await add(" D");
  await ana.goBack();
  await expect(ana).toHaveURL(`/d/${other}`);
  await titled("A B C D");
  await expect.poll(() => ana.evaluate(() => Object.keys(localStorage).join())).not.toContain("stet:title");
});

test("unsent typing survives navigation, a reload, a closed tab, full storage and others' edits", async ({
  stet,
  as,
}) => {
  const [id, other] = [await stet.create("One\n\nTwo\n\nThree"), await stet.create("Elsewhere", "Other")];
  let ana = await as("Ana");
  const context = ana.context();
  ana.expected = /WebSocket is (already in|closed before)/; // from the switch's own sockets
  const line = await socketSwitch(ana);
  const goTo = async (name) => {
    await ana.locator("#tree").getByRole("link", { name }).click();
    await expect(ana.getByLabel("Title")).toHaveValue(name);
  };
  await ana.goto(`/d/${id}`);

  await test.step("its block is moved, rewritten or deleted meanwhile", async () => {
    await line.cut();
    await type(ana, "One", " moved");
    await type(ana, "Tw", "+");
    await type(ana, "Three", " orphan");
    const [one, two, three] = (await stet.blocks(id)).map((block) => block.id);
    await stet.op("move_block", { document_id: id, block_id: one, after_block_id: three });
    await stet.op("delete_block", { document_id: id, block_id: three });
    const staged = await stet.op("update_block", { document_id: id, block_id: two, content: "Second" }, "Bot");
    await stet.api(`/shadows/${staged.shadow_id}/accept`, {});
    await line.mend();
    await stored(stet, id, "Second+", "One moved");
    await ana.reload();
    await select(ana, "Second+", "end");
    await expect(alert(ana, "not saved").locator("pre")).toHaveText("orphan");
    await ana.getByRole("button", { name: "Put back at the cursor" }).click();
    await stored(stet, id, "Second+ orphan", "One moved");
    await expect(alert(ana, "not saved")).toHaveCount(0);
  });

  await test.step("navigation with the storage full", async () => {
    await line.cut();
    await ana.evaluate(() => {
      // What is there already could be overwritten in place.
      for (const storage of [localStorage, sessionStorage]) {
        storage.clear();
        for (let size = 1 << 23; size >= 1; size >>= 1) {
          try {
            storage.setItem(`filler${size}`, "x".repeat(size));
          } catch {}
        }
      }
    });
    await type(ana, "moved", " a");
    await expect(alert(ana, "Keep this tab open")).toBeVisible();
    await goTo("Other");
    await expect(ana.locator("#tree [aria-current]")).toHaveText("Other");
    await ana.locator("#main > .scroller").dispatchEvent("scroll");
    await line.mend();
    await stored(stet, id, "Second+ orphan", "One moved a");
    await expect(alert(ana, "Keep this tab open")).toHaveCount(0);
    await ana.evaluate(() => [localStorage, sessionStorage].map((storage) => storage.clear()));
  });

  await test.step("a reload, then a closed tab, and two tabs that open on something else", async () => {
    await goTo("Notes");
    await line.cut();
    await type(ana, "moved a", " b");
    await ana.reload();
    await type(ana, "orphan", " c");
    await Promise.all([ana.waitForEvent("close"), ana.close({ runBeforeUnload: true })]);
    await line.mend(null);
    const tabs = [await context.newPage(), await context.newPage()];
    await Promise.all([tabs[0].goto("/trash"), tabs[1].goto(`/d/${other}`)]);
    ana = tabs[0];
    await expect.poll(() => drafts(ana)).toEqual([]);
    await stored(stet, id, "Second+ orphan c", "One moved a b");
  });
});

test("typing outlasts a sign-out, and a server that has gone back to a backup", async ({ stet, as }, info) => {
  const id = await stet.create("One");
  const ana = await as("Ana", id);
  const signIn = async (name, secret = password) => {
    await alert(ana, "signed out").getByLabel("Email").fill(emailOf(name));
    await alert(ana, "signed out").getByLabel("Password").fill(secret);
    await alert(ana, "signed out").getByRole("button", { name: "Sign in" }).click();
  };

  await test.step("signed out elsewhere, the page says so, and saves once its author is back", async () => {
    ana.expected = /401/;
    await ana.request.post("/logout");
    await status(ana, "Signed out");
    await type(ana, "One", " two");
    await ana.getByLabel("Title").fill("Renamed");
    await signIn("Ana", "wrong");
    await expect(alert(ana, "signed out")).toContainText("password is wrong");
    await signIn("Mei");
    await expect(alert(ana, "signed out").getByLabel("Email")).toHaveValue("");
    await stored(stet, id, "One");
    await signIn("Ana");
    await saved(ana);
    await stored(stet, id, "One two");
    await expect(ana.locator(".save-alert")).toHaveCount(0);
    await expect(ana.locator("#tree")).toContainText("Renamed");
  });

  await test.step("a restored server has given the editor's version to other words", async () => {
    const backup = info.outputPath("backup");
    await stet.command(["backup", backup]);
    await typeAfter(ana, "two", " three");
    await stet.stop();
    await type(ana, "three", " unsent");
    await stet.command(["restore", backup, "--replace"]);
    await ana.context().setOffline(true);
    await stet.start();
    await stet.op("replace_text", { document_id: id, find: "two", replace: "two again", match_scope: "document" });
    await ana.context().setOffline(false);
    await status(ana, "Not saved");
    await expect(editor(ana)).toHaveText("One two three");
    await ana.reload();
    await expect(alert(ana, "not saved").locator("pre")).toHaveText("One two three unsent");
    await stored(stet, id, "One two again");
  });
});
