import { afterSwap, announce, closest, isTyping, openPage } from "./screen";

/** How long typing must pause before the changes are set against the page again. */
const settleMs = 400;

const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)];
const changes = () => all("#review [data-change]");
const onPage = (id?: string) => all(`stet-page [data-change="${id}"]`);

// The current change is kept by id, and by place for when it has been decided.
let current: { id?: string; index: number } = { index: 0 };

function currentChange(): HTMLElement | undefined {
  const list = changes();
  const found = list.findIndex((change) => change.dataset.change === current.id);
  const index = found >= 0 ? found : Math.max(0, Math.min(current.index, list.length - 1));
  current = { id: list[index]?.dataset.change, index };
  return list[index];
}

// The editor would take a class set on its blocks for an edit, and a new style rule is matched against the whole page.
// An animation that stays at its end picks out the current change without either.
let highlights: Animation[] = [];

function showCurrent(): void {
  const change = currentChange();
  for (const other of all("#review .is-current")) if (other !== change) other.classList.remove("is-current");
  for (const highlight of highlights) highlight.cancel();
  highlights = change ? onPage(current.id).map((block) => block.animate({ "--current": 1 }, { fill: "forwards" })) : [];
  if (!change) return;
  change.classList.add("is-current");
  const position = document.getElementById("review-position");
  if (position) position.textContent = String(current.index + 1);
  if (change.classList.contains("change-controls")) placeControls(change);
}

function placeControls(controls: HTMLElement): void {
  const block = onPage(current.id)[0]?.getBoundingClientRect();
  const view = openPage()?.closest(".scroller")?.getBoundingClientRect();
  const visible = block && view && block.bottom > view.top && block.top < view.bottom;
  controls.style.visibility = visible ? "visible" : "hidden";
  if (!visible) return;
  controls.style.setProperty("--top", `${Math.max(view.top + 4, block.top - controls.offsetHeight + 6)}px`);
  controls.style.setProperty("--right", `${innerWidth - Math.min(block.right, view.right) + 8}px`);
}

function step(by: number): void {
  const list = changes();
  if (!currentChange()) return;
  current = { index: (current.index + by + list.length) % list.length };
  const change = currentChange();
  (onPage(current.id)[0] ?? change)?.scrollIntoView({ block: "center" });
  showCurrent();
}

function pointAt(event: Event): void {
  const id = closest(event, "#main [data-change]")?.dataset.change;
  if (!id || id === current.id) return;
  current = { ...current, id };
  showCurrent();
}

document.addEventListener("pointermove", pointAt);
document.addEventListener("click", (event) => {
  const by = closest(event, "[data-steps]")?.dataset.steps;
  if (by) step(Number(by));
  else pointAt(event);
});

const keys: Record<string, () => void> = {
  j: () => step(1),
  k: () => step(-1),
  a: () => press("accept"),
  r: () => press("reject"),
  e: () => press("resolve"),
};

function press(action: string): void {
  const change = currentChange();
  // A key decides only on a change that can be seen.
  if (change?.checkVisibility({ visibilityProperty: true }))
    change.querySelector<HTMLElement>(`[data-does=${action}]`)?.click();
  else step(0);
}

document.addEventListener("keydown", (event) => {
  if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey || event.repeat || !changes().length) return;
  const action = keys[event.key];
  if (action) event.preventDefault();
  action?.();
});

let stale: number | undefined;
document.addEventListener("stet:commit", () => {
  if (!changes().length) return;
  clearTimeout(stale);
  stale = window.setTimeout(() => announce("stet:stale", document.getElementById("review")), settleMs);
  showCurrent();
});

let shown: string | undefined;

/** Brings the first change into view when the reader has just asked for it, but never moves the page under a typist. */
function arrive(): void {
  const shadow = document.querySelector<HTMLInputElement>("#review [name=shadow]")?.value;
  const first = onPage(currentChange()?.dataset.change)[0];
  if (shadow !== shown && (first || !shadow)) {
    shown = shadow;
    const asked = document.activeElement?.closest("stet-composer, #review") || location.search.includes("shadow=");
    if (asked) first?.scrollIntoView({ block: "nearest" });
  }
  showCurrent();
}

afterSwap("review", arrive);
afterSwap("main", () => {
  current = { index: 0 };
  shown = undefined;
  arrive();
});
document.addEventListener("stet:overlaid", arrive);
document.addEventListener("scroll", () => current.id && showCurrent(), { capture: true, passive: true });
window.addEventListener("resize", showCurrent);
showCurrent();

// Away from a page there is no socket to hear from, so the screen asks; more often while an agent is writing.
let beat = 0;
setInterval(() => {
  const writing = document.querySelector("#review [data-status=generating]");
  if (document.hidden || openPage() || (++beat % 10 && !writing)) return;
  announce("stet:stale", document.querySelector("#review, #inbox"));
  announce("stet:tree");
}, 1000);
