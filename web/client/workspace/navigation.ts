import { afterSwap, announce, closest } from "./screen";

const revealCurrent = (within: string) =>
  document.querySelector(`${within} [aria-current]`)?.scrollIntoView({ block: "nearest", inline: "nearest" });

let arrived = false;
let address = location.href;

afterSwap("main", () => {
  if (address !== location.href) delete document.body.dataset.drawer;
  address = location.href;
  arrived = true;
  announce("stet:navigated");
  revealCurrent("#tabs");
});

afterSwap("navigation", () => {
  if (arrived) revealCurrent("#tree");
  arrived = false;
});

revealCurrent("#tree");
revealCurrent("#tabs");

// On a narrow screen the sidebar and the panel slide over the page.
document.addEventListener("click", (event) => {
  const { dataset } = document.body;
  const drawer = closest(event, "button[data-drawer]")?.dataset.drawer;
  if (drawer && dataset.drawer !== drawer) dataset.drawer = drawer;
  else if (drawer || closest(event, "#main")) delete dataset.drawer;
});
