import { ask, button, editor, expect, open } from "../support/fixtures.js";

export async function exactEdit({ stet, look, mei, idOf }) {
  const id = idOf("Definition of Done");
  const original = await stet.markdown(id);
  await open(mei, id);

  const exchange = await ask(mei, 'replace all "product owner" with "product lead"');
  await expect(exchange).toContainText("3 changes await review");
  await expect(editor(mei).locator("ins")).toHaveText(["lead", "lead", "lead"]);
  expect(await stet.markdown(id)).toBe(original);
  await look(mei, "exact-edit");
  await button(mei, "Accept all").click();
  await expect(exchange).toContainText(/3 changes accepted.*Definition of Done/);
  const accepted = original.replaceAll("product owner", "product lead");
  expect(await stet.markdown(id)).toBe(accepted);
  expect((await stet.api(`/runs/${await exchange.getAttribute("data-run")}`)).route).toBe("local_rule");

  await expect(await ask(mei, "Polish this page")).toContainText(/connect.*model|model.*connect/i);
  await look(mei, "no-model");
  await expect(mei.locator(".review-bar")).toHaveCount(0);
  expect(await stet.markdown(id)).toBe(accepted);
}
