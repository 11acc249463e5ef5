import { button, editor, expect, saved, signIn } from "../support/fixtures.js";
import { emailOf } from "../support/server.js";

export async function install(week) {
  const { stet, window, look } = week;
  expect((await fetch(`${stet.url}/healthz`)).status).toBe(200);
  await stet.addMember("Ana", "admin");

  const ana = await window();
  const hosts = new Set();
  ana.on("request", (request) => hosts.add(new URL(request.url()).host));
  ana.on("websocket", (socket) => hosts.add(new URL(socket.url()).host));
  ana.expected = /status of 401/;
  await ana.goto("/login");
  await ana.locator("[name=email]").fill(emailOf("Ana"));
  await ana.locator("[name=password]").fill("a wrong guess");
  await button(ana, "Sign in").click();
  await expect(ana.getByRole("alert")).toContainText("password is wrong");
  await expect(ana.locator("[name=password]")).toBeFocused();
  await look(ana, "wrong-password");
  await signIn(ana, "Ana");
  await look(ana, "first-sight");

  await ana.locator("#new-page").click();
  await expect(ana.getByLabel("Title", { exact: true })).toBeFocused();
  await look(ana, "new-page");
  await ana.keyboard.type("Team notes\n");
  await expect(editor(ana)).toBeFocused();
  await ana.keyboard.type("We ship on Friday.");
  await saved(ana);
  await expect(ana.locator("#tree")).toContainText("Team notes");
  await ana.reload();
  await expect(editor(ana)).toHaveText("We ship on Friday.");
  expect([...hosts]).toEqual([new URL(stet.url).host]);
  Object.assign(week, { ana, notes: ana.url().match(/\/d\/(\w+)/)[1] });
}
