import { element } from "../editor/element";
import { t } from "../words";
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

document.addEventListener("htmx:error", (event) => {
  const { error, ctx } = (event as CustomEvent<{ error: unknown; ctx?: { request: { method: string } } }>).detail;
  // A refresh that fails is repeated on reconnecting, and the page's status already says that it is offline.
  if (!(error instanceof TypeError) || ctx?.request.method === "GET") return;
  notify(t("The server cannot be reached, so that was not done. Try again."));
});
