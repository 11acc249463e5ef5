import htmx from "htmx.org";
import { route } from "../routes";
import { afterSwap, announce, closest } from "./screen";

export type Side = "before" | "after" | "parent";

export const branchOf = (within?: Element | null) => within?.closest<HTMLElement>("#tree li") ?? null;

export const idOf = (branch: Element) => branch.id.replace("branch-", "");

/** The branch whose link had the focus when it was moved. Its link is made anew if it changes its parent. */
let followed = "";

/** Puts a page before, after or inside another. With no other, as at the end of a list, it stays. */
export function moveBranch(branch: HTMLElement, side: Side, other: Element | null): void {
  if (other) postMove(branch, { [side]: idOf(other) }, side === "parent" ? other : null);
}

export function postMove(branch: HTMLElement, values: Record<string, string>, entered: Element | null = null): void {
  if (!branch.closest("[data-movable]")) return;
  followed = branch.contains(document.activeElement) ? branch.id : "";
  void htmx
    .ajax("POST", route("PageMove", idOf(branch)), { source: "#tree-heading", swap: "none", values })
    .then(() => {
      if (entered) announce("stet:entered", document.getElementById(entered.id));
    });
}

afterSwap("navigation", (navigation) => {
  const lost = document.activeElement === document.body || document.activeElement?.matches("[data-holds-focus]");
  if (followed && lost) navigation.querySelector<HTMLElement>(`#${followed} a`)?.focus();
});

document.addEventListener("pointerdown", () => {
  followed = "";
});

// Choosing a place is the end of the dialog. Moving up or down is not.
document.addEventListener("stet:moved", (event) => closest(event, "[data-ends-move]")?.closest("dialog")?.close());
