// The tree in the sidebar: what stays unfolded, long branches, and its keys.
import { Shelf } from "../sync/shelf";
import { afterSwap, announce, closest, openPage } from "./screen";
import "./tree-drag";
import { branchOf, idOf, moveBranch } from "./tree-moves";

const navigation = document.getElementById("navigation");
const all = <Found extends HTMLElement>(selector: string) => [...(navigation?.querySelectorAll<Found>(selector) ?? [])];
const unfolded = () => all<HTMLInputElement>("[name=open]:checked").map(({ value }) => value);
const member = document.body.dataset.member ?? "";
const leftUnfolded = new Shelf<string[]>(localStorage, "stet:unfolded:");

/** A button with `data-sets` puts its value in the field of that id, which the next refresh sends. */
document.addEventListener("click", (event) => {
  const button = closest<HTMLButtonElement>(event, "button[data-sets]");
  const field = button && document.getElementById(button.dataset.sets ?? "");
  if (!(field instanceof HTMLInputElement) || !button) return;
  field.value = button.value;
  announce("change", field);
});

// Nothing follows the top of the tree, so it may grow by scrolling alone.
const end = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) if (isIntersecting) (target as HTMLElement).click();
});

function watchEnd(): void {
  end.disconnect();
  for (const button of all("#tree > [id$=-later]")) end.observe(button);
}

const revealCurrent = () => all("#tree [aria-current]")[0]?.scrollIntoView({ block: "nearest" });

/** Whether the next refresh may move the open page out of sight without its reader having asked for that. */
let arriving = false;
document.addEventListener("stet:navigated", () => (arriving = true));

let shown = all<HTMLInputElement>("#shown-page")[0]?.value;

afterSwap("navigation", () => {
  const now = all<HTMLInputElement>("#shown-page")[0]?.value;
  // A box that its reader once cleared no longer follows its attribute, and the way to a page just opened is unfolded.
  if (now !== shown)
    for (const box of all<HTMLInputElement>("li:has(ul [aria-current]) > .row > input")) box.checked = true;
  if (now === shown) announce("stet:titles");
  shown = now;
  leftUnfolded.put(member, unfolded());
  watchEnd();
  if (arriving) revealCurrent();
  arriving = false;
});

/** Has the next refresh unfold these branches too, wherever they are. Reports whether that takes one. */
function unfold(ids: string[]): boolean {
  const known = unfolded();
  for (const value of ids.filter((id) => id && !known.includes(id))) {
    const field = Object.assign(document.createElement("input"), { type: "hidden", name: "open", value });
    field.className = "tree-state";
    navigation?.append(field);
  }
  const refreshes = all(":scope > .tree-state").length > 0;
  if (refreshes) announce("change", navigation);
  return refreshes;
}

navigation?.addEventListener("keydown", (event) => {
  const link = closest(event, "#tree a");
  const branch = branchOf(link);
  if (!link || !branch || event.ctrlKey || event.metaKey || event.altKey !== event.shiftKey) return;
  const act = (event.altKey ? movingKeys : walkingKeys)[event.key];
  if (!act) return;
  event.preventDefault();
  act(branch);
});

type Keys = Record<string, (branch: HTMLElement) => void>;

const focus = (branch?: Element | null) => branch?.querySelector("a")?.focus();
const boxOf = (branch: Element) => branch.querySelector<HTMLInputElement>(":scope > .row > input");
const parentOf = (branch: Element) => branchOf(branch.parentElement);

function walk(from: HTMLElement, by: number): void {
  const branches = all("#tree li");
  focus(branches[branches.indexOf(from) + by]);
}

const walkingKeys: Keys = {
  ArrowUp: (branch) => walk(branch, -1),
  ArrowDown: (branch) => walk(branch, 1),
  ArrowRight: (branch) => (boxOf(branch)?.checked ? focus(branch.querySelector("li")) : boxOf(branch)?.click()),
  ArrowLeft: (branch) => (boxOf(branch)?.checked ? boxOf(branch)?.click() : focus(parentOf(branch))),
};

const movingKeys: Keys = {
  ArrowUp: (branch) => moveBranch(branch, "before", branch.previousElementSibling),
  ArrowDown: (branch) => moveBranch(branch, "after", branch.nextElementSibling),
  ArrowRight: (branch) => moveBranch(branch, "parent", branch.previousElementSibling),
  ArrowLeft: (branch) => moveBranch(branch, "after", parentOf(branch)),
};

// A page that is put inside another stays in sight.
navigation?.addEventListener("stet:entered", (event) => unfold([idOf(event.target as Element)]));

// An open page hears of changes to the tree on its socket. Other views have none, so they ask.
function askAgain(): void {
  if (navigation && !openPage() && !document.hidden && navigator.onLine) announce("stet:tree");
}
setInterval(askAgain, 20_000);
document.addEventListener("visibilitychange", askAgain);

navigation?.addEventListener("htmx:after:init", (event) => {
  if (event.target !== navigation) return;
  queueMicrotask(() => (arriving = unfold(leftUnfolded.get(member) ?? [])));
});
revealCurrent();
watchEnd();
