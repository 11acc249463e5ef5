// Links between pages, and to blocks.

import htmx from "htmx.org";
import { destinationOf } from "../blocks/destinations";
import { isPagePath } from "../routes";
import { isSafeLink } from "../schema/address";
import { t } from "../words";
import { notify } from "../workspace/notices";
import { closest } from "../workspace/screen";
import { withMod } from "./controls";
import { revealLinked } from "./reveal";

const isPage = (url: URL) => url.origin === location.origin && /^\/d\/[^/]+$/.test(url.pathname);

/** Opens a page of Stet's in the middle pane, and any other address in a new tab. */
export function follow(href: string, inNewTab = false): void {
  if (!isSafeLink(href)) {
    notify(t("Only http, https, mailto and tel links can be opened."));
    return;
  }
  const url = new URL(href, location.href);
  if (inNewTab || !isPage(url)) return void window.open(url, "_blank", "noopener,noreferrer");
  if (url.pathname !== location.pathname) {
    return void htmx.ajax("GET", url.pathname, { source: "#main", target: "#main", push: url.pathname + url.hash });
  }
  if (url.href !== location.href) history.pushState({ htmx: true }, "", url);
  revealLinked();
}

/** Opens what `[[Folder/Title#Heading]]` names. */
export async function followWikiLink(target: string, inNewTab = false): Promise<void> {
  try {
    const to = await destinationOf(target);
    if (to) follow(to.url, inNewTab);
    else if (isPagePath(target)) notify(t("That page was deleted, or is not shared with you."));
    else notify(t("No page is called “%s”.", target.split("#")[0]?.split("/").at(-1) ?? ""));
  } catch (error) {
    notify((error as Error).message);
  }
}

// Browsers do not follow links in editable text, and would load the whole screen again for a link to a page.
document.addEventListener("click", (event) => {
  const link = closest(event, "a[href]:not([hx-get], [download], [target]), stet-page .wiki-link");
  if (!link || event.defaultPrevented || event.shiftKey) return;
  const inText = link.closest("stet-page") !== null;
  if (!inText && !(link instanceof HTMLAnchorElement && isPage(new URL(link.href)))) return;
  event.preventDefault();
  if (!(link instanceof HTMLAnchorElement)) void followWikiLink(link.dataset.target ?? "", withMod(event));
  else if (!inText || !endsDrag(link)) follow(link.href, withMod(event));
});

/** Selecting part of a link's text with the mouse ends in a click on it. */
function endsDrag(link: Element): boolean {
  const selection = getSelection();
  return selection !== null && !selection.isCollapsed && link.contains(selection.focusNode);
}

// In editable text the middle button opens no tab, and on Linux it pastes. Both happen as it is released.
document.addEventListener("mouseup", (event) => {
  const link = event.button === 1 && closest(event, "stet-page :is(a[href], .wiki-link)");
  if (!link || (link instanceof HTMLAnchorElement && !link.isContentEditable)) return;
  event.preventDefault();
  if (link instanceof HTMLAnchorElement) follow(link.href, true);
  else void followWikiLink(link.dataset.target ?? "", true);
});
