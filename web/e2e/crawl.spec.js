import AxeBuilder from "@axe-core/playwright";
import { crawl, openDialog, opened, untranslated, visit } from "./support/crawl.js";
import { expect, test } from "./support/fixtures.js";
import { overlays } from "./support/overlays.js";
import { enter, furnish, roles } from "./support/team.js";

test.describe.configure({ timeout: 600_000 });

test("every role finds every link whole, the console quiet and no English in Chinese", async ({ fresh, window }) => {
  const page = await window({ locale: "zh-CN" });
  const team = await furnish(fresh, page);
  for (const name of [...Object.keys(roles), ""]) {
    await page.goto("about:blank"); // a view that is left open goes on fetching
    await page.context().clearCookies();
    if (name) await enter(page, name);
    const { views, broken, english } = await crawl(page, name ? team.inside : team.outside);
    expect.soft({ name, broken, english }).toEqual({ name, broken: [], english: [] });
    expect(views.length).toBeGreaterThan(name ? 10 : 1);
    for (const view of views) {
      await visit(page, view);
      expect.soft(await untranslated(page), `${name} at ${view}`).toEqual([]);
    }
  }
});

/** Only the contrast of colours depends on the theme. */
async function audit(page, place, within = "html") {
  const axe = () => new AxeBuilder({ page }).setLegacyMode().include(within).exclude(".diagram-frame");
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const runOnly = colorScheme === "dark" ? ["color-contrast", "link-in-text-block"] : undefined;
    const { violations, passes } = await axe()
      .options({ runOnly, resultTypes: ["violations"], iframes: false })
      .analyze();
    if (colorScheme === "light") expect(passes.length, place).toBeGreaterThan(0);
    const faults = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) =>
        nodes.map(({ html, any }) => `${id}: ${html.slice(0, 120)} ${any[0]?.message ?? ""}`),
      );
    expect.soft(faults, `${place}, ${colorScheme}`).toEqual([]);
  }
}

test("axe finds no serious fault in any view or dialog, in either theme", async ({ fresh, window }) => {
  const page = await window({ locale: "zh-CN", reducedMotion: "reduce" });
  const team = await furnish(fresh, page);
  const { views, dialogs } = await crawl(page, team.inside);
  expect(dialogs.length).toBeGreaterThan(3);
  for (const [i, view] of views.entries()) {
    await visit(page, view);
    await audit(page, view, i === 0 || view.startsWith("/s/") ? "html" : "#main");
  }
  for (const dialog of dialogs) {
    await openDialog(page, dialog);
    await audit(page, dialog.opener, opened);
  }
});

test("nor in any menu, nor outside the workspace", async ({ fresh, window }) => {
  const page = await window({ locale: "zh-CN", reducedMotion: "reduce" });
  const team = await furnish(fresh, page);
  for (const [name, { open, shows }] of Object.entries(overlays)) {
    await visit(page, `/d/${team.id}`, { reload: true });
    await open(page);
    await expect(page.locator(shows).first()).toBeVisible();
    expect.soft(await untranslated(page), name).toEqual([]);
    await audit(page, name, shows);
  }

  await page.context().clearCookies();
  page.expected = /status of 404/;
  for (const view of [...team.outside, "/nowhere"]) {
    await visit(page, view);
    await audit(page, view);
  }
});
