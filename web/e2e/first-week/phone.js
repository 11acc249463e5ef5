import { button, editor, expect, fitsScreen, open, saved, signIn, textOf } from "../support/fixtures.js";

export async function phone(week) {
  const { stet, window, look, mei, idOf, renamer } = week;
  const id = idOf("Definition of Done");
  let staged;
  for (const [find, replace] of [
    ["Refactoring is complete", "Refactoring is done"],
    ["All bugs are fixed", `Some bugs are fixed, see ${"https://example.org/long".repeat(9)}`],
    ["ready for production", "fit for production"],
  ]) {
    const edit = { operation: "replace_text", document_id: id, find, replace, shadow_id: staged?.shadow_id };
    staged = await stet.call(renamer.token, "/ops", edit);
  }
  await open(mei, id);

  const phone = await window({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  await phone.goto(staged.review_url);
  await signIn(phone, "Mei");
  await expect(phone).toHaveURL(staged.review_url);
  const [first, second] = ["Refactoring", "bugs"].map((hasText) => phone.locator(".compared", { hasText }));
  for (const part of [first.locator("del"), first.locator("ins"), button(first, "Accept"), button(first, "Reject")])
    await expect(part).toBeInViewport({ ratio: 1 });
  expect(await fitsScreen(phone)).toBe(true);
  await look(phone, "phone");

  await button(first, "Accept").tap();
  await expect.poll(() => textOf(mei)).toContain("Refactoring is done");
  await button(second, "Reject").tap();
  for (const page of [phone, mei]) await expect(page.locator(".review-bar")).toContainText("1 proposed change");
  const { changes } = await stet.api(`/shadows/${staged.shadow_id}`);
  expect(changes.map(({ status }) => status)).toEqual(["accepted", "rejected", "pending"]);
  await look(phone, "phone-decided");
  await searchAndEdit(phone, mei);
  await phone.close();
  week.pending = staged.review_url;
}

async function searchAndEdit(phone, desk) {
  const drawer = phone.locator("#main [data-drawer=sidebar]");
  await drawer.tap();
  await phone.locator("#search-link").tap();
  await phone.keyboard.type("definition of done");
  await phone.getByRole("option", { name: /^Definition of Done/ }).tap();
  await saved(phone);
  await expect(phone.locator("#sidebar")).toBeHidden();
  await editor(phone).getByText("Refactoring is done").tap();
  await phone.keyboard.press("End");
  await phone.keyboard.type(`, see ${"example.org/long".repeat(4)}`);
  await expect(editor(desk)).toContainText(`Refactoring is done, see ${"example.org/long".repeat(4)}`);
  expect(await fitsScreen(phone)).toBe(true);

  await drawer.tap();
  await phone.touchscreen.tap(370, 400);
  await expect(phone.locator("#sidebar")).toBeHidden();
}
