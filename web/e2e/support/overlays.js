// What the browser opens by itself over the team's first page, and so no crawl finds.
import { select } from "./fixtures.js";

const click = (selector) => (page) => page.locator(selector).first().dispatchEvent("click");

const inText = (key, edge) => async (page) => {
  await select(page, "确认告警", edge);
  if (key) await page.keyboard.press(key);
};

export const overlays = {
  "the search box": { open: click("#search-link"), shows: ".search-box:has([role=option])" },
  "the shortcuts": { open: click("#show-shortcuts"), shows: ".shortcuts" },
  "the member's menu": { open: click("[popovertarget=member-menu]"), shows: "#member-menu" },
  "the page's menu": { open: click("[popovertarget=page-menu]"), shows: "#page-menu" },
  "the history": { open: click("[name=panel][value=history]"), shows: "#panel:has(.sitting)" },
  "the comments": { open: click("[name=panel][value=comments]"), shows: "#panel:has(.thread)" },
  "a conflict": { open: click(".button[data-does=resolve]"), shows: "dialog[open]" },
  "a new comment": { open: inText("Control+Alt+m"), shows: "#panel:has(.thread.current textarea)" },
  "the icons": { open: click("[data-picks-icon]"), shows: "dialog[open]" },
  "the toolbar": { open: inText(), shows: "[role=toolbar]" },
  "the block menu": { open: inText("Control+/", "end"), shows: ".floating:has([role=option])" },
  "the link editor": { open: inText("Control+k"), shows: ".floating:has([role=option])" },
  "find and replace": { open: inText("Control+f"), shows: "[role=search]" },
};
