import { editor, expect, saved, test, typeAfter } from "./support/fixtures.js";
import { inputMethod } from "./support/writing.js";

const box = (page) => page.getByRole("combobox", { name: "Search, or run a command" });
const options = (page) => page.locator(".search-box").getByRole("option");
const results = (page) => page.locator("#results .result");

test("the search box finds as one types or composes, leads to the block and runs commands", async ({ stet, as }) => {
  const sentence = "我们下周迁移数据仓库到Postgres集群。";
  const plan = await stet.create(`${"Filler.\n\n".repeat(80)}${sentence}`, "Plan");
  const page = await as("Ana", await stet.create("Start here.", "Notes"));
  await typeAfter(page, "Start", " Zephyr");

  await page.keyboard.press("ControlOrMeta+k");
  await expect(options(page).filter({ hasText: "Plan" })).toBeVisible();
  await expect(async () => {
    await box(page).fill("");
    await box(page).fill("zeph");
    await expect(options(page).first().locator("mark")).toHaveText("Zeph", { timeout: 500 });
  }).toPass();
  await page.keyboard.press("Escape");
  await expect(editor(page)).toBeFocused();

  await page.keyboard.press("ControlOrMeta+k");
  const ime = await inputMethod(page);
  await ime.compose("shu'ju");
  await ime.press("Enter");
  await ime.commit("数据仓库");
  await expect(options(page).first().locator("mark")).toHaveText("数据仓库");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(`/d/${plan}#${(await stet.blocks(plan)).at(-1).id}`);
  await expect(editor(page).getByText(sentence)).toBeInViewport();
  await saved(page);

  await page.getByRole("link", { name: "Search", exact: true }).click();
  await page.keyboard.type("trash");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL("/trash");
});

test("the results view keeps its query and filters in its address", async ({ stet, as }) => {
  const parent = await stet.create("Nothing here.", "Operations");
  await stet.op("create", { title: "Retries", content: "Set max_retry_count, see OPS-2291.", parent_id: parent });
  await stet.create("Elsewhere: max_retry_count in C++.", "Other");
  const page = await as("Ana", parent);

  await page.keyboard.press("ControlOrMeta+k");
  await box(page).fill("max_retry_count");
  await options(page).filter({ hasText: "Search under this page" }).click();
  await expect(results(page).locator("strong")).toHaveText(["Retries"]);
  await page.locator("#search-under").selectOption("");
  await expect(results(page)).toHaveCount(2);
  await page.getByLabel("Search for").fill("c++");
  await expect(results(page).locator("mark")).toHaveText(["C++"]);
  await expect(page.getByLabel("Search for")).toBeFocused();

  await results(page).click();
  await expect(page).toHaveURL(/\/d\/\w+#\w+/);
  await page.goBack();
  await expect(results(page).locator("mark")).toHaveText(["C++"]);
  await page.locator(".searching [name=author]").selectOption({ label: "Mei" });
  await expect(page).toHaveURL(/author=\w+/);
  await page.reload();
  await expect(page.getByText("No page matches")).toBeVisible();
});
