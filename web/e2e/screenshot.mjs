// Draws the README's picture from the real program: make screenshot
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "./support/browser.js";
import { ask, saved, select, signIn } from "./support/fixtures.js";
import { Server } from "./support/server.js";

const content = `This page covers the first hour of an incident. Keep the pager charged and within reach.

## First steps

Acknowledge the alert within fifteen minutes and open a channel named after the service.

Name one person to lead. The lead decides; everyone else reports.

Email the whole company with a summary.

> [!warning]
> Roll back first and look for the cause afterwards.

## 通报

严重故障每一小时通报一次进展。
`;

const stet = await Server.start();
const browser = await chromium.launch(launchOptions);
try {
  await stet.addMember("Ana", "admin");
  await stet.addMember("Mei");
  const id = await stet.create(content, "Incident response");
  for (const title of ["Release checklist", "值班手册"]) await stet.create("", title);
  const [ana, mei] = await Promise.all(
    ["Ana", "Mei"].map(async (name) => {
      const page = await browser.newPage({ viewport: { width: 1440, height: 700 } });
      await page.goto(`${stet.url}/d/${id}`);
      await signIn(page, name);
      await saved(page);
      return page;
    }),
  );
  await select(mei, "within reach", "end");
  await ask(ana, 'Replace "pager" with "on-call phone"');
  await ana.getByRole("button", { name: "Accept all" }).click();
  await ana.getByText("1 change accepted").waitFor();
  await ask(
    ana,
    'Replace "fifteen" with "five"; delete "Email the whole company with a summary."; 把「一小时」替换为「半小时」',
  );
  await ana.locator(".change.removed").waitFor();
  await ana.screenshot({ path: join(import.meta.dirname, "../../docs/review.png") });
} finally {
  await browser.close();
  await stet.remove();
}
