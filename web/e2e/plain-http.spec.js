import { expect, saved, signIn, test, typeAfter } from "./support/fixtures.js";

// Unlike localhost, such a host is no secure context, so the browser withholds some of its functions.
test("a member signs in and edits over plain HTTP at a host name", async ({ stet, window }) => {
  const id = await stet.create("Ship Friday.");
  const page = await window();
  await page.goto(`http://wiki.test:${new URL(stet.url).port}/d/${id}`);
  await signIn(page, "Mei");
  await page.reload();
  await saved(page);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await typeAfter(page, "Friday.", " Agreed.");
  expect(await stet.markdown(id)).toContain("Ship Friday. Agreed.");
});
