// Draws the READMEs' pictures from the real program: make screenshot
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "./support/browser.js";
import { ask, saved, select, signIn } from "./support/fixtures.js";
import { Server } from "./support/server.js";

const scenes = [
  {
    file: "review.png",
    language: "en",
    title: "Incident response",
    content: `This page covers the first hour of an incident. Keep the pager charged and within reach.

## First steps

Acknowledge the alert within fifteen minutes and open a channel named after the service.

Name one person to lead. The lead decides; everyone else reports.

Email the whole company with a summary.

> [!warning]
> Roll back first and look for the cause afterwards.

## 通报

严重故障每一小时通报一次进展。`,
    cursor: "everyone else reports.",
    accepted: 'Replace "pager" with "on-call phone"',
    proposed:
      'Replace "fifteen" with "five"; delete "Email the whole company with a summary."; 把「一小时」替换为「半小时」',
  },
  {
    file: "review.zh-CN.png",
    language: "zh-CN",
    title: "故障响应",
    content: `本页说明故障发生后的第一个小时该做什么。请把寻呼机充好电，随身带着。

## 先做什么

半小时内确认告警，并以服务名新建一个群。

指定一个人负责。负责人做决定，其他人只汇报进展。

给全公司发一封邮件说明情况。

> [!warning]
> 先回滚，再查原因。

## 通报

严重故障每天向客户通报一次进展。`,
    cursor: "其他人只汇报进展。",
    accepted: "把「寻呼机」替换为「值班手机」",
    proposed: "把「半小时」替换为「五分钟」；删除「给全公司发一封邮件说明情况。」；把「每天」替换为「随时」",
  },
];

async function draw(scene, stet, browser) {
  await stet.addMember("Ana", "admin");
  await stet.addMember("Mei");
  const id = await stet.create(scene.content, scene.title);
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
  await ask(ana, scene.accepted);
  await ana.getByRole("button", { name: "Accept all" }).click();
  await ana.getByText("1 change accepted").waitFor();
  await ask(ana, scene.proposed);
  await ana.locator(".change.removed").waitFor();

  // The fixtures find controls by their English names, so the language is chosen last.
  await ana.setExtraHTTPHeaders({ "Accept-Language": scene.language });
  await ana.reload();
  await saved(ana);
  await ana.locator(".change.removed").waitFor();
  await select(mei, scene.cursor, "end");
  await ana.locator(".remote-cursor").waitFor({ state: "attached" });
  await ana.screenshot({ path: join(import.meta.dirname, "../../docs", scene.file) });
}

for (const scene of scenes) {
  const stet = await Server.start();
  const browser = await chromium.launch(launchOptions);
  try {
    await draw(scene, stet, browser);
  } finally {
    await browser.close();
    await stet.remove();
  }
}
