// Keeps the keyboard's place on the screen, and moves it between the panes.
import { closest } from "./screen";

/** Puts the focus on a part of the screen that is no control, so that Tab and the arrow keys go on from there. */
export function focusPart(part: HTMLElement): void {
  if (!part.hasAttribute("tabindex") && part.tabIndex < 0) {
    part.tabIndex = -1;
    part.dataset.holdsFocus = "";
    const release = () => {
      part.removeAttribute("tabindex");
      delete part.dataset.holdsFocus;
    };
    part.addEventListener("blur", release, { once: true });
  }
  part.focus({ preventScroll: true });
}

const main = () => document.getElementById("main");
const content = () =>
  [...(main()?.querySelectorAll<HTMLElement>(".scroller") ?? [])].find((part) => part.checkVisibility()) ?? main();

/** What had the focus last, and all that stood around it. */
let trail: EventTarget[] = [];

document.addEventListener("focusin", (event) => {
  trail = event.composedPath();
});

/** When the control that had the focus is gone, the focus goes to the nearest part that is left, not to the top. */
function recover(): void {
  const left = trail.find((part) => part instanceof HTMLElement && part.checkVisibility());
  const lost = document.activeElement === document.body || !document.activeElement?.checkVisibility();
  if (!lost || !(left instanceof HTMLElement) || left === trail[0]) return;
  const part = left.matches("body, #main") ? content() : left;
  if (part) focusPart(part);
}

document.addEventListener("htmx:after:swap", () => requestAnimationFrame(recover));
document.addEventListener("close", () => requestAnimationFrame(recover), true);

document.addEventListener("click", (event) => {
  const part = closest(event, ".skip-link") && content();
  if (!part) return;
  event.preventDefault();
  focusPart(part);
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "F6" || document.querySelector("dialog[open]")) return;
  const panes = [...document.querySelectorAll<HTMLElement>("#sidebar, #main, #panel")].filter((pane) =>
    pane.checkVisibility(),
  );
  const from = panes.findIndex((pane) => pane.contains(document.activeElement));
  const pane = panes.at((event.shiftKey ? Math.max(from, 0) - 1 : from + 1) % panes.length);
  const part = pane === main() ? content() : pane;
  if (!part) return;
  event.preventDefault();
  focusPart(part);
});

// The window itself never scrolls, so these keys would do nothing until something had been clicked.
document.addEventListener("keydown", (event) => {
  const part =
    event.target === document.body && /^(Page(Up|Down)|Arrow(Up|Down)|Home|End| )$/.test(event.key) && content();
  if (part) focusPart(part);
});
