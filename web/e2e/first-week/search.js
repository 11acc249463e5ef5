import { expect } from "../support/fixtures.js";

export const results = (page) => page.locator("#results .result");

export async function search({ stet, look, vic, idOf }) {
  await stet.op("search_documents", { query: "tidb" }); // waits for the index, as the view does not
  for (const [term, count] of Object.entries({ 悲观事务: 5, 容灾: 6 })) {
    await vic.goto(`/search?q=${term}`);
    await expect(results(vic).filter({ has: vic.locator("mark", { hasText: term }) })).toHaveCount(count);
    await expect(results(vic)).toHaveCount(count);
  }
  await look(vic, "results");

  await vic.locator("#search-link").click();
  await vic.keyboard.type("taskwarrior");
  const found = vic.locator(".search-box").getByRole("option", { name: /^Urgency/ });
  await expect(found.locator("mark").first()).toHaveText("Taskwarrior");
  await look(vic, "search-box");
  await found.click();
  await expect(vic).toHaveURL(new RegExp(`/d/${idOf("Urgency")}#\\w+`));
  await expect(vic.locator("stet-page p", { hasText: "Taskwarrior" })).toBeInViewport();
  await look(vic, "found");
  await vic.close();
}
