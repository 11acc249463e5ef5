import { afterSwap, announce } from "./screen";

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
