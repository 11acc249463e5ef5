// The menus of a page, above it and in the tree.
import { computePosition, flip, shift } from "@floating-ui/dom";
import { t } from "../words";
import { copyLink } from "./copy";
import { closest } from "./screen";

/** `<stet-branch-menu>`: shows the server's menu below its page's row. */
class BranchMenu extends HTMLElement {
  async connectedCallback(): Promise<void> {
    const menu = this.querySelector<HTMLElement>(".menu");
    const row = document.querySelector<HTMLElement>(`#branch-${this.dataset.page} > .row`);
    if (!menu || !row) return;
    row.querySelector<HTMLElement>("[aria-haspopup]")?.focus();
    menu.showPopover();
    const middleware = [flip(), shift({ padding: 8 })];
    const { x, y } = await computePosition(row, menu, { strategy: "fixed", placement: "bottom-end", middleware });
    Object.assign(menu.style, { inset: `${y}px auto auto ${x}px` });
    menu.querySelector("button")?.focus();
    menu.addEventListener("beforetoggle", () => {
      if (menu.contains(document.activeElement)) row.querySelector("a")?.focus();
    });
  }
}

customElements.define("stet-branch-menu", BranchMenu);

const menus = "#page-menu, stet-branch-menu > .menu";

document.addEventListener("click", (event) => {
  const row = closest(event, ".row");
  row?.closest<HTMLElement>(menus)?.hidePopover();
  if (row?.id === "print") print();
  if (row?.dataset.copiesLink) void copyLink(row.dataset.copiesLink, t("The link to this page is copied."));
});

document.addEventListener("keydown", (event) => {
  const rows = [...(closest(event, menus)?.querySelectorAll<HTMLElement>(".row") ?? [])];
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by || rows.length === 0) return;
  event.preventDefault();
  rows.at((rows.indexOf(event.target as HTMLElement) + by) % rows.length)?.focus();
});
