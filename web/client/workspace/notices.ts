import { element } from "../editor/element";
import { afterSwap } from "./screen";

// A popover stands above any dialog, and goes on the next click or Escape.
function show(notices: HTMLElement): void {
  notices.hidePopover();
  notices.showPopover();
}

afterSwap("notices", show);

export function notify(message: string): void {
  const notices = document.getElementById("notices");
  notices?.replaceChildren(element("p", { class: "notice" }, message));
  if (notices) show(notices);
}
