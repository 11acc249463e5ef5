// Dragging a page to another place in the tree. It is a link that is dragged, so it can also be dropped into text.
import { closest } from "./screen";
import { branchOf, moveBranch, postMove, type Side } from "./tree-moves";

/** How long a page is held over a folded one before that opens. */
const unfoldDelay = 700;

let dragged: HTMLElement | null = null;
let aim: { marked: HTMLElement; side: Side | "top"; other: Element | null } | undefined;
let unfolding: number | undefined;

function aimOf(event: DragEvent): typeof aim {
  const heading = closest(event, "#tree-heading");
  if (heading) return { marked: heading, side: "top", other: null };
  const marked = closest(event, "#tree li > .row");
  const branch = branchOf(marked);
  if (!marked || !branch || dragged?.contains(branch)) return undefined;
  const { top, height } = marked.getBoundingClientRect();
  const at = (event.clientY - top) / height;
  if (at < 0.27) return { marked, side: "before", other: branch };
  if (at < 0.73) return { marked, side: "parent", other: branch };
  // The gap below an unfolded page is the one above its first subpage.
  const first = branch.querySelector<HTMLElement>("li");
  return first
    ? { marked: first.firstElementChild as HTMLElement, side: "before", other: first }
    : { marked, side: "after", other: branch };
}

function takeAim(next: typeof aim): void {
  if (aim?.marked !== next?.marked || aim?.side !== next?.side) {
    clearTimeout(unfolding);
    const box = next?.side === "parent" && next.marked.querySelector<HTMLElement>("input:not(:checked)");
    if (box) unfolding = window.setTimeout(() => box.click(), unfoldDelay);
    delete aim?.marked.dataset.drop;
  }
  aim = next;
  if (aim) aim.marked.dataset.drop = aim.side;
}

document.addEventListener("dragstart", (event) => {
  dragged = branchOf(closest(event, "#tree[data-movable] a"));
  const row = dragged?.firstElementChild;
  if (!row || !event.dataTransfer) return;
  event.dataTransfer.effectAllowed = "all";
  event.dataTransfer.setDragImage(row, 16, 16);
});

for (const name of ["dragenter", "dragover"] as const) {
  document.addEventListener(name, (event) => {
    if (!dragged) return;
    takeAim(aimOf(event));
    if (!aim || !event.dataTransfer) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = "move";
  });
}

document.addEventListener("drop", (event) => {
  if (!dragged || !aim) return;
  event.preventDefault();
  if (aim.side === "top") postMove(dragged, {});
  else moveBranch(dragged, aim.side, aim.other);
  takeAim(undefined);
});

document.addEventListener("dragend", () => {
  takeAim(undefined);
  dragged = null;
});
