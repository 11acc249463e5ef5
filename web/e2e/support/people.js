import { expect } from "./fixtures.js";
import { emailOf, password } from "./server.js";

/** Makes an invitation in an admin's browser, and returns its link. The role is as shown, such as "Editor". */
export async function invite(admin, role) {
  await admin.goto("/settings/members");
  await admin.locator("#invite [name=role]").selectOption({ label: role });
  await admin.getByRole("button", { name: "Make link" }).click();
  return admin.locator("#new-invitation pre").textContent();
}

/** Uses an invitation to make an account with a password. */
export async function join(page, link, name) {
  await page.goto(link);
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Email").fill(emailOf(name));
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Join", exact: true }).click();
  await expect(page.locator("#main")).toBeVisible();
}
