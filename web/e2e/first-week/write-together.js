import { documentOf, expect, open, saved, select, textOf, typeAfter } from "../support/fixtures.js";
import { inputMethod } from "../support/writing.js";

export async function writeTogether({ stet, look, mei, bo, idOf }) {
  const id = idOf("TiDB 简介");
  const original = await stet.markdown(id);
  for (const page of [mei, bo]) await open(page, id);

  const ime = await inputMethod(mei);
  await select(mei, "等重要特性。", "end");
  await ime.compose("xietong");
  await typeAfter(bo, "公司自主设计", "（甲）", "end");
  await ime.compose("xietongbianji");
  await ime.commit("协同编辑");
  await expect.poll(() => textOf(bo)).toContain("等重要特性。协同编辑目标");
  await expect(mei.locator(".remote-cursor")).toHaveAttribute("data-name", "Bo");
  await expect(bo.locator(".remote-cursor")).toHaveAttribute("data-name", "Mei");
  await look(mei, "together");

  const status = bo.locator("stet-status");
  await bo.context().setOffline(true);
  for (const typed of ["（乙）", "（丙）"]) {
    await bo.keyboard.type(typed);
    await bo.clock.runFor(30_000);
    await expect(status).toHaveText("Offline, not saved yet");
  }
  await mei.keyboard.type("（丁）");
  await saved(mei);
  expect(await stet.markdown(id)).not.toContain("（乙）");
  await look(bo, "offline");
  await bo.context().setOffline(false);
  await saved(bo);

  const expected = original.replace("公司自主设计", "$&（甲）（乙）（丙）").replace("等重要特性。", "$&协同编辑（丁）");
  expect(await stet.markdown(id)).toBe(expected);
  for (const page of [mei, bo]) await expect.poll(() => textOf(page)).toMatch(/（甲）（乙）（丙）.*协同编辑（丁）/);
  expect(await documentOf(mei)).toEqual(await documentOf(bo));
}
