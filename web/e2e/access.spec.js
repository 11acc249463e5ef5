import { editor, expect, test } from "./support/fixtures.js";

const picture = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><rect width="40" height="20"/></svg>';

test("a page is restricted to a group while a member has it open", async ({ stet, as }) => {
  const id = await stet.create("Pay is 100.", "Salaries");
  const [ana, mei] = await Promise.all([as("Ana", id), as("Mei", id)]);
  mei.expected = /status of 404/;
  await ana.getByRole("button", { name: "Share" }).click();
  const dialog = ana.getByRole("dialog");
  await dialog.getByRole("button", { name: "Restrict", exact: true }).click();
  await expect(dialog).toContainText("Only Ana can see it.");
  await expect(ana.locator("#tree .lock-mark")).toHaveCount(1);
  await expect(ana.locator("#share .icon-lock")).toHaveCount(1);
  await expect(mei.locator("#tree")).not.toContainText("Salaries");
  await expect(mei.locator("stet-page [contenteditable=true]")).toHaveCount(0);

  await ana.goto("/settings/groups");
  await ana.getByLabel("New group").fill("Finance");
  await ana.keyboard.press("Enter");
  const group = ana.getByRole("region", { name: "Finance" });
  await group.getByRole("combobox").selectOption({ label: "Mei · mei@example.org" });
  await group.getByRole("button", { name: "Add" }).click();
  await expect(group.getByRole("listitem")).toHaveText("Mei");

  await ana.goto(`/d/${id}`);
  await ana.getByRole("button", { name: "Share" }).click();
  await dialog.getByRole("combobox").selectOption({ label: "Finance" });
  await dialog.getByRole("button", { name: "Add" }).click();
  await expect(dialog).toContainText("Only Ana, Mei can see it.");
  await mei.reload();
  await expect(editor(mei)).toHaveText("Pay is 100.");
});

test("a visitor reads a shared branch, until its link is revoked", async ({ stet, as, window }) => {
  const id = await stet.create("Start with [[Setup#Wiring]].", "Guide");
  const content = "## Wiring\n\n$E = mc^2$\n\n```go\nreturn nil\n```\n\n```mermaid\ngraph LR; A-->B\n```";
  const { document_id: setup } = await stet.op("create", { title: "Setup", content, parent_id: id });
  const ana = await as("Ana", id);
  const file = await (await ana.request.post(`/d/${setup}/files?name=plan.svg`, { data: picture })).json();
  await stet.op("create_block", { document_id: setup, content: `![Plan](${file.url})` });
  await ana.getByRole("button", { name: "Share" }).click();
  await ana.getByRole("button", { name: "Create link" }).click();
  await Promise.all([ana.waitForResponse(/publish/), ana.getByLabel("Include the pages under it").check()]);
  await expect(ana.locator("#share .icon-globe")).toHaveCount(1);

  const visitor = await window({ viewport: { width: 390, height: 844 } });
  await visitor.goto(await ana.locator("dialog pre").textContent());
  await visitor.locator("stet-public a").click();
  await expect(visitor.locator("h2.linked")).toHaveText("Wiring");
  await expect(visitor.locator(".katex")).toBeVisible();
  await expect(visitor.locator(".token-keyword")).toHaveText("return");
  await expect(visitor.getByAltText("Plan")).toHaveJSProperty("naturalWidth", 40);
  await expect(visitor.getByAltText(/^Diagram/)).toBeVisible({ timeout: 25_000 });
  await visitor.getByRole("button", { name: "Pages" }).click();
  await visitor.locator("#public-tree").getByRole("link", { name: "Guide" }).click();
  await expect(visitor.getByRole("heading", { level: 1 })).toHaveText("Guide");

  ana.once("dialog", (dialog) => dialog.accept());
  await ana.getByRole("button", { name: "Revoke" }).click();
  await expect(ana.getByRole("button", { name: "Create link" })).toBeFocused();
  await ana.mouse.click(5, 5);
  await expect(ana.getByRole("dialog")).toHaveCount(0);
  visitor.expected = /status of 404/;
  await visitor.reload();
  await expect(visitor.getByRole("heading")).toHaveText("Nothing is shared here");
});
