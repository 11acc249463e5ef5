// Keeps a reader's place in a view: through sign-in, a reload, and going back or forward.
import { afterSwap, closest } from "./screen";

// A server never sees the part of an address that names a block, so it cannot send anyone back to it.
const headingKey = "stet-heading-for";
const next = new URLSearchParams(location.search).get("next");
const headingFor = sessionStorage.getItem(headingKey);
if (next && location.hash) {
  sessionStorage.setItem(headingKey, next + location.hash);
} else if (document.getElementById("main") && headingFor) {
  sessionStorage.removeItem(headingKey);
  if (headingFor.startsWith(`${location.pathname}${location.search}#`))
    history.replaceState(history.state, "", headingFor);
}

const scrollKey = () => `stet-scroll-${location.pathname}${location.search}`;

let keyOfView = scrollKey();
let returning = false;

function restore(): void {
  const top = Number(sessionStorage.getItem(keyOfView));
  if (top && !location.hash) document.querySelector("#main > .scroller")?.scrollTo({ top });
}

document.addEventListener(
  "scroll",
  (event) => {
    const scroller = closest(event, "#main > .scroller");
    if (scroller === event.target) sessionStorage.setItem(keyOfView, String(scroller?.scrollTop));
  },
  { capture: true, passive: true },
);

document.addEventListener("htmx:before:history:restore", () => {
  returning = true;
});

afterSwap("main", () => {
  keyOfView = scrollKey();
  if (returning) restore();
  else sessionStorage.removeItem(keyOfView);
  returning = false;
});

const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
if (load?.type !== "navigate") requestAnimationFrame(restore);
