import {
  ask,
  button,
  decide,
  editor,
  expect,
  saved,
  select,
  signIn,
  test,
  textOf,
  typeAfter,
} from "./support/fixtures.js";

const stage = async (stet, id, full_content, more = {}) => {
  const { version } = await stet.op("query", { document_id: id });
  return stet.op("markdown_edit", { document_id: id, full_content, base_version: version, ...more }, "Bot");
};

test("a review is taken in part, by keys and side by side, across a reload", async ({ stet, as }) => {
  const id = await stet.create("One a\n\nSame\n\nTwo a\n\nThree a\n\n| H |\n|-|\n| Four a |\n\nFive a");
  const ana = await as("Ana", id);
  const bar = ana.locator(".review-bar");
  const { shadow_id } = await stet.op(
    "replace_text",
    { document_id: id, find: "One a", replace: "One b", more: true },
    "Bot",
  );
  await expect(bar).toContainText(/1 proposed change.*Bot, for Ana.*Still writing/);
  await stet.op(
    "replace_text",
    { document_id: id, find: " a", replace: " b", match_scope: "document", shadow_id },
    "Bot",
  );
  await expect(bar).toContainText("5 proposed changes");
  await expect(bar).not.toContainText("Still writing");
  await expect(ana.locator("#tree .dot")).toHaveCount(1);

  await button(bar, "Next change").click();
  await expect(bar).toContainText("2 / 5");
  await ana.keyboard.press("a");
  await expect(bar).toContainText("2 / 4");
  await ana.keyboard.press("k");
  await ana.keyboard.press("r");
  await expect(bar).toContainText("1 / 3");

  await ana.reload();
  await expect(editor(ana).locator("ins")).toHaveText(["b", "b", "b"]);
  await ana.getByLabel("Side by side").check();
  await ana.getByText("3 unchanged blocks").click();
  await expect(ana.locator("#review details[open]")).toContainText("One aSameTwo b");
  await button(ana.locator(".compared", { hasText: "Table row" }), "Accept").click();
  await expect(bar).toContainText("2 proposed changes");

  await button(ana.locator(".compared", { hasText: "Three" }), "Edit, or give a reason").click();
  await ana.getByLabel("Your own wording").fill("Three *c*");
  await button(ana, "Use my wording").click();
  await expect(bar).toContainText("1 proposed change");
  await button(ana, "Edit, or give a reason").click();
  await ana.getByLabel("tell the agent why").fill("Five stays.");
  await button(ana, "Reject with this reason").click();

  await expect(bar).toHaveCount(0);
  await expect(ana.locator("#tree .dot")).toHaveCount(0);
  expect(await stet.markdown(id)).toBe("One a\n\nSame\n\nTwo b\n\nThree *c*\n\n| H |\n| --- |\n| Four b |\n\nFive a\n");
  const shadow = await stet.api(`/shadows/${shadow_id}`, undefined, "Bot");
  expect([shadow.status, shadow.changes.at(-1).reason]).toEqual(["merged", "Five stays."]);
});

test("conflicts wait for a choice, and undo leaves what a person rewrote", async ({ stet, as }) => {
  const id = await stet.create("Ship on Friday.\n\nEmail everyone.\n\nCall at noon.\n\nRest for a day.");
  const [ana, mei] = await Promise.all([as("Ana", id), as("Mei", id)]);
  const request =
    'replace "Friday" with "Monday"; delete "Email everyone."; replace "noon" with "ten"; replace "day." with "week."';
  const card = (await ask(ana, request)).locator(".card");
  await expect(editor(mei).locator(".change")).toHaveCount(4);

  await select(mei, "Friday");
  await mei.keyboard.type("Sunday");
  await typeAfter(mei, "Email everyone.", " Twice.");
  await typeAfter(mei, "Call", " Bo", "end");
  await expect(editor(ana).locator(".change.removed.in-conflict")).toHaveCount(2);
  await button(ana, "Accept all").click();
  await expect(ana.locator(".review-bar")).toContainText("2 proposed changes");
  expect(await stet.markdown(id)).toBe(
    "Ship on Sunday.\n\nEmail everyone. Twice.\n\nCall Bo at ten.\n\nRest for a week.\n",
  );

  const dialog = ana.getByRole("dialog");
  await decide(ana, "Sunday", "Resolve…");
  await expect(dialog).toContainText("Mei edited this block");
  await expect(dialog.locator(".versions .prose")).toHaveText([
    "Ship on Friday.",
    "Ship on Sunday.",
    "Ship on Monday.",
  ]);
  await button(dialog, "Take the proposal").click();
  await expect(ana.locator(".review-bar")).toContainText("1 proposed change");
  await decide(ana, "Twice", "Resolve…");
  await button(dialog, "Keep the page's").click();
  await expect(card).toContainText("3 changes accepted");
  await expect
    .poll(() => textOf(mei))
    .toBe("Ship on Monday.\nEmail everyone. Twice.\nCall Bo at ten.\nRest for a week.");

  await select(mei, "week");
  await mei.keyboard.type("month");
  await saved(mei);
  await button(card, "Undo this run").click();
  await expect(dialog).toContainText(/2 changes will be undone.*1 change will be left/);
  await button(dialog, "Undo 2 changes").click();
  await expect(dialog).toContainText(/1 change had to be left.*Rest for a month/);
  await button(dialog, "Done").click();
  await expect
    .poll(() => textOf(mei))
    .toBe("Ship on Sunday.\nEmail everyone. Twice.\nCall Bo at noon.\nRest for a month.");

  await button(card, "Redo").click();
  await button(dialog, "Redo 2 changes").click();
  await expect
    .poll(() => textOf(mei))
    .toBe("Ship on Monday.\nEmail everyone. Twice.\nCall Bo at ten.\nRest for a month.");
});

test("the chat keeps to a selection, explains a miss, and Ctrl+Z spares the assistant's edit", async ({ stet, as }) => {
  const id = await stet.create("red one\n\nred two");
  const ana = await as("Ana", id);
  const card = (await ask(ana, 'delete "red"')).locator(".card");
  await expect(card).toContainText("More than one match");
  await expect(card.getByRole("link")).toHaveText(["red one", "red two"]);

  await typeAfter(ana, "red one", " typed");
  await select(ana, "red two");
  await expect(ana.locator("[data-scope]")).toContainText("1 selected block");
  await ana.getByLabel("Mode").selectOption("auto");
  await expect((await ask(ana, 'replace "red" with "blue"')).locator(".card")).toContainText("1 change accepted");
  await expect.poll(() => textOf(ana)).toBe("red one typed\nblue two");

  await select(ana, "two", "end");
  for (let times = 0; times < 3; times++) await ana.keyboard.press("ControlOrMeta+z");
  await saved(ana);
  expect(await stet.markdown(id)).toBe("red one\n\nblue two\n");
});

test("history compares, names and restores, and says who wrote what", async ({ stet, as }) => {
  const id = await stet.create("Ship on Friday.\n\nCall at noon.");
  const { shadow_id } = await stage(stet, id, "Ship on Monday.\n\nCall at ten.");
  await stet.api(`/shadows/${shadow_id}/accept`, {});
  const mei = await as("Mei", id);
  await mei.getByRole("radio", { name: "History" }).check();
  await typeAfter(mei, "Call", " Twice.");
  const sittings = mei.locator(".sitting > span");
  await expect(sittings).toHaveText(["Mei", "Bot, for Ana", "Ana"]);

  await mei.getByRole("link", { name: "Who wrote this" }).click();
  await expect(mei.locator(".passage")).toHaveText([/Bot, for Ana.*Ship on Monday/, /Mei.*Twice/]);
  await mei.locator(".passage").getByRole("link", { name: "Bot, for Ana" }).click();
  await expect(mei.locator("#main ins")).toHaveText("Monday");
  await mei.getByRole("link", { name: "Next step" }).click();
  await expect(mei.locator("#main ins")).toHaveText("ten");
  await mei.goBack();
  await expect(mei.locator("#main ins")).toHaveText("Monday");

  await mei.getByRole("link", { name: "accept · version 2" }).click();
  await mei.getByLabel("The version's name").fill("Agreed");
  await mei.keyboard.press("Enter");
  await expect(mei.locator(".sitting.current")).toContainText("Agreed");
  await button(mei.locator(".compared", { hasText: "Friday" }), "Restore from version 1").click();
  await button(mei.getByRole("dialog"), "Restore").click();
  await expect(editor(mei)).toHaveText("Ship on Friday.Call at ten. Twice.");

  await mei.locator(".sitting", { hasText: "Agreed" }).click();
  await button(mei, "Restore version 2").click();
  await expect(mei.getByRole("dialog").locator("del")).toHaveText(["Friday", " Twice."]);
  await button(mei.getByRole("dialog"), "Restore").click();
  await expect(editor(mei)).toHaveText("Ship on Monday.Call at ten.");
  await expect(sittings.first()).toHaveText("Mei restored a version");
});

test("one shadow over several pages is reviewed on a phone", async ({ stet, as, window }) => {
  const [first, second] = [
    await stet.create("调度很重要。\n\n调度器", "概览"),
    await stet.create("The old name.", "Terms"),
  ];
  const { shadow_id, review_url } = await stage(stet, first, "编排很重要。\n\n编排器");
  await stage(stet, second, "The new name.", { shadow_id });
  await stet.op("rename_document", { document_id: second, title: "Glossary", shadow_id }, "Bot");
  const desktop = await as("Mei", first);
  await expect(desktop.locator(".review-bar")).toContainText("2 more on other pages");

  const phone = await window({ viewport: { width: 390, height: 844 }, hasTouch: true });
  await phone.goto(review_url);
  await signIn(phone, "Ana");
  await expect(phone.locator(".review-bar")).toContainText("4 proposed changes");
  expect(await phone.locator(".sides").evaluate((list) => list.scrollWidth <= innerWidth)).toBe(true);
  await button(phone.locator(".compared", { hasText: "很重要" }), "Accept").tap();
  await expect.poll(() => textOf(desktop)).toBe("编排很重要。\n调度器");
  await button(phone.locator(".compared", { hasText: "Rename" }), "Accept").tap();
  await expect(desktop.locator("#tree")).toContainText("Glossary");

  await desktop.getByRole("link", { name: "Reviews" }).click();
  await desktop.locator("#main").getByRole("link", { name: "Review", exact: true }).click();
  await button(desktop, "Reject all").click();
  await expect(desktop.locator(".review-bar")).toContainText(/2 changes accepted.*Merged/);
  expect(await stet.markdown(second)).toBe("The old name.\n");
});
