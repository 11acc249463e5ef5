import { editor, expect, saved, test, typeAfter } from "./support/fixtures.js";
import { invite, join } from "./support/people.js";
import { Provider } from "./support/provider.js";
import { password } from "./support/server.js";

test("an admin invites people, changes a role, resets a password and deactivates", async ({ stet, as, window }) => {
  const id = await stet.create("Ship Friday.");
  const [ana, vic] = [await as("Ana"), await window()];
  const link = await invite(ana, "Viewer");
  await join(vic, link, "Vic");
  await expect(editor(vic)).toHaveAttribute("contenteditable", "false");
  expect((await fetch(link)).status).toBe(404);

  await ana.reload();
  await ana.getByLabel("Role of Vic").selectOption("Editor");
  await vic.getByRole("alert").filter({ hasText: "Your role has changed" }).getByRole("button").click();
  await expect(editor(vic)).toHaveAttribute("contenteditable", "true");
  await typeAfter(vic, "Friday.", " Or Monday.");
  expect(await stet.markdown(id)).toContain("Or Monday.");

  await ana.getByRole("button", { name: "Reset the password of Vic" }).click();
  await vic.goto(await ana.getByRole("dialog").locator("pre").textContent());
  await ana.keyboard.press("Escape");
  await vic.getByLabel("New password").fill("a new secret");
  await vic.keyboard.press("Enter");
  await saved(vic);

  vic.expected = /401/;
  ana.once("dialog", (dialog) => dialog.accept());
  await ana.getByRole("button", { name: "Deactivate Vic" }).click();
  await expect(vic.getByRole("alert").filter({ hasText: "You are signed out" })).toBeVisible();
  await ana.getByRole("button", { name: "Reactivate Vic" }).click();
  await expect(ana.getByLabel("Role of Vic")).toHaveValue("editor");

  await vic.goto(await stet.command(["user", "reset", "--email", "vic@example.org", "--base-url", stet.url]));
  await vic.getByLabel("New password").fill(password);
  await vic.keyboard.press("Enter");
  await vic.getByRole("link", { name: "Settings" }).click();
  await vic.getByRole("link", { name: "Password and sessions" }).click();
  await expect(vic.locator("#sessions li")).toHaveText([/Chrome on .*This browser/]);
  await vic.getByLabel("Current password").fill(password);
  await vic.getByLabel("New password").fill("a third secret");
  await vic.keyboard.press("Enter");
  await expect(vic.getByText("Your password is changed")).toBeVisible();
});

test("single sign-on lets in someone who is invited, and returns them to their page", async ({ stet, as, window }) => {
  const [id, provider] = [await stet.create("Ship Friday."), await Provider.start()];
  try {
    stet.flags.push(...provider.flags);
    await stet.restart();
    const [ana, bo] = [await as("Ana"), await window()];
    bo.expected = /403/;
    await bo.goto("/login");
    await provider.enter(bo, "Bo");
    await expect(bo.getByRole("alert")).toContainText("ask an admin for an invitation");
    await bo.goto(await invite(ana, "Editor"));
    await provider.enter(bo, "Bo");
    await saved(bo);
    await bo.locator(".team").click();
    await bo.getByRole("button", { name: "Sign out" }).click();
    await expect(bo).toHaveURL(/login$/);

    await bo.goto(`/d/${id}`);
    await provider.enter(bo, "Bo");
    await expect(bo).toHaveURL(`/d/${id}`);
    await saved(bo);
    await typeAfter(bo, "Friday.", " Agreed.");
    await ana.reload();
    await expect(ana.getByRole("heading", { name: "3 members" })).toBeVisible();
  } finally {
    provider.stop();
  }
});

test("two workspaces stay apart in two windows, and a link finds its own", async ({ stet, as }) => {
  const id = await stet.create("Ship Friday.", "Launch");
  const first = await as("Ana", id);
  const second = await first.context().newPage();
  await second.goto("/");
  await second.locator(".team").click();
  await second.getByRole("button", { name: "New workspace" }).click();
  await second.getByRole("dialog").getByLabel("Name").fill("设计组");
  await second.keyboard.press("Enter");
  await expect(second.locator(".team")).toContainText("设计组");
  await expect(second.locator("#tree a")).toHaveCount(0);

  await first.locator("#new-page").click();
  await expect(first.locator("#tree a")).toHaveText(["Launch", "Untitled"]);
  await second.goto(`/d/${id}`);
  await saved(second);
  await second.locator(".team").click();
  await second.getByRole("link", { name: "设计组" }).click();
  await expect(second.locator(".team")).toContainText("设计组");
  await expect(second.locator("#tree a")).toHaveCount(0);

  await second.goto("/settings/workspace");
  const workspace = await second.locator("stet-copy pre").textContent();
  const page = `${import.meta.dirname}/../../docs/limits.md`;
  const command = ["import", page, "--token", await stet.token("Ana")];
  await expect(stet.command(command)).rejects.toThrow(`${workspace} (设计组)`);
  await stet.command([...command, "--workspace", workspace]);
  await second.reload();
  await expect(second.locator("#tree a")).toHaveCount(1);
});
