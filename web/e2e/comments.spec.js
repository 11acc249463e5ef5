import { documentOf, editor, expect, saved, select, test, typeAfter } from "./support/fixtures.js";
import { gate, Model } from "./support/model.js";

const marked = (page) => editor(page).locator(".commented");
const threads = (page) => page.locator("#threads .thread");
const box = (page) => page.getByLabel("Comment, or mention someone with @");
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

test("a thread is live, follows its words, and reaches the inbox", async ({ stet, as }) => {
  const id = await stet.create("We ship on Friday.\n\nNothing else");
  const [ana, mei] = await Promise.all([as("Ana", id), as("Mei", id)]);
  const before = await documentOf(ana);

  await select(ana, "Friday");
  await press(ana, "Comment");
  await expect(box(ana)).toBeFocused();
  await ana.keyboard.type("Is that right, @m");
  await expect(ana.getByRole("option", { name: "Mei" })).toBeVisible();
  await ana.keyboard.press("Enter");
  await typeAfter(mei, "We", " all", "end");
  await ana.keyboard.press("Enter");
  await expect(threads(ana).locator(".mention")).toHaveText("@Mei");
  await expect(marked(mei)).toHaveText("Friday");
  await expect(mei.locator("#inbox-link .badge")).toHaveText("1");
  expect(JSON.stringify(await documentOf(mei)).replace(" all", "")).toBe(JSON.stringify(before));

  await select(mei, "Friday");
  await mei.keyboard.press("Control+x");
  await expect(threads(ana)).toContainText("This text is no longer on the page.");
  await select(mei, "else", "blockEnd");
  await mei.keyboard.press("Control+v");
  await expect(editor(ana).locator("p", { has: ana.locator(".commented") })).toHaveText("Nothing elseFriday");

  await mei.locator("#inbox-link").click();
  await mei.getByRole("link", { name: "Ana mentioned you in a comment on “Notes”" }).click();
  await expect(editor(mei).locator(".picked")).toHaveText("Friday");
  await expect(mei.locator("#inbox-link .badge")).toHaveCount(0);

  // A reply that is being typed outlives others' changes to its thread, and a reload.
  const reply = mei.getByLabel("Reply, or mention someone with @");
  await reply.fill("It is");
  await press(ana, "Edit comment");
  await ana.getByRole("textbox", { name: "Edit comment" }).fill("Sure?");
  await ana.keyboard.press("Enter");
  await expect(threads(ana).locator(".prose")).toHaveText("Sure?");
  await press(ana, "Resolve thread");
  await expect(marked(ana)).toHaveCount(0);
  await expect(threads(mei)).toContainText("Resolved by Ana");
  await expect(reply).toBeFocused();
  await mei.reload();
  await expect(reply).toHaveValue("It is");
  await reply.press("Enter");
  await expect(reply).toHaveValue("");
  await expect(threads(ana).locator(".prose")).toHaveText(["Sure?", "It is"]);
  await expect(marked(ana)).toHaveText("Friday");

  await ana.getByRole("radio", { name: "Resolved (0)" }).check();
  await expect(threads(ana)).toHaveCount(0);
  await typeAfter(ana, "Nothing", " @Me");
  await ana.getByRole("option", { name: "Mei" }).click();
  await expect(mei.locator("#inbox-link .badge")).toHaveText("1");
  await mei.locator("#inbox-link").click();
  await mei.getByRole("link", { name: "Ana mentioned you in “Notes”" }).click();
  await expect(editor(mei).locator(".linked")).toContainText("@Mei");
});

test("a commenter suggests by keyboard and comments on a phone, and the assistant answers", async ({ stet, as }) => {
  const model = await Model.start();
  stet.flags = model.flags;
  await Promise.all([stet.restart(), stet.addMember("Cal", "commenter")]);
  const id = await stet.create("Intro\n\nWe ship on Friday.");
  const [ana, cal] = await Promise.all([as("Ana", id), as("Cal", id, { viewport: { width: 390, height: 800 } })]);

  await editor(cal).focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowLeft", "Control+Alt+s"]) await cal.keyboard.press(key);
  await expect(cal.getByLabel("Replace with")).toHaveValue("Friday");
  await cal.keyboard.type("Monday");
  await cal.keyboard.press("Control+Enter");
  await expect(threads(cal).getByRole("button", { name: "Withdraw" })).toBeVisible();
  await expect(ana.locator("#review-bar")).toContainText("Suggested by Cal");
  await press(ana, "Accept all");
  await expect(threads(cal)).toContainText("Accepted");
  await expect(editor(cal)).toContainText("We ship on Monday.");

  await press(cal, "Close the side panel");
  await editor(cal)
    .getByText("Intro")
    .dblclick({ position: { x: 10, y: 10 } });
  await press(cal, "Comment");
  await box(cal).fill("Say more?");
  await cal.locator("#new-thread").getByRole("button", { name: "Comment" }).click();

  const answered = gate();
  model.script.push([answered, '{"text": "Intro to the plan"}']);
  await marked(ana).click();
  await press(ana, "Ask the assistant");
  await expect(threads(cal)).toContainText("The assistant is working on it…");
  answered.open();
  await threads(ana).getByRole("button", { name: "Accept" }).click();
  await expect(editor(cal)).toContainText("Intro to the plan");
  await saved(ana);
  model.stop();
});
