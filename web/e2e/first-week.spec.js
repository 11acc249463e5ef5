import { backUp } from "./first-week/back-up.js";
import { exactEdit } from "./first-week/exact-edit.js";
import { importPages } from "./first-week/import.js";
import { install } from "./first-week/install.js";
import { invitePeople } from "./first-week/invite.js";
import { localModel } from "./first-week/local-model.js";
import { outsideAgent } from "./first-week/outside-agent.js";
import { phone } from "./first-week/phone.js";
import { restrict } from "./first-week/restrict.js";
import { search } from "./first-week/search.js";
import { undo } from "./first-week/undo.js";
import { writeTogether } from "./first-week/write-together.js";
import { corpus, test } from "./support/fixtures.js";
import { Model } from "./support/model.js";
import { Provider } from "./support/provider.js";

const steps = {
  install,
  invite: invitePeople,
  import: importPages,
  search,
  "write together": writeTogether,
  "an exact edit, no model": exactEdit,
  "a local model": localModel,
  "undo, after a restart": undo,
  "an outside agent": outsideAgent,
  "a restricted page": restrict,
  "review on a phone": phone,
  "back up, kill, restore, leave": backUp,
};

test.skip(!corpus, "needs STET_CORPUS");

// Ana is the admin, Mei and Bo are editors, Kai comments and Vic reads. Each step adds to `week` what later ones need.
test("a team's first week", async ({ fresh: stet, window }, info) => {
  test.setTimeout(900_000);
  const [model, provider] = [await Model.start(), await Provider.start()];
  let pictures = 0;
  const look = async (page, name) => {
    const path = info.outputPath(`${String(++pictures).padStart(2, "0")}-${name}.png`);
    if (process.env.PICTURES) await page.screenshot({ path, animations: "disabled" });
  };
  const week = { stet, window, model, provider, look };
  try {
    for (const [name, step] of Object.entries(steps)) await test.step(name, () => step(week));
  } finally {
    model.stop();
    provider.stop();
  }
});
