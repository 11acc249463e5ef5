import { afterSwap, announce } from "./screen";

let address = location.href;

afterSwap("main", () => {
  if (address !== location.href) delete document.body.dataset.drawer;
  address = location.href;
  announce("stet:navigated");
});
