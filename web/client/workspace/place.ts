// Keeps a reader's place in a view: through sign-in, a reload, going back or forward, and a change of tabs.
import { Shelf } from "../sync/shelf";
import { afterSwap, closest } from "./screen";

// A server never sees the part of an address that names a block, so it cannot send anyone back to it.
const addresses = new Shelf<string>(sessionStorage, "stet:address:");
const next = new URLSearchParams(location.search).get("next");
const headingFor = addresses.get("next");
if (next && location.hash) {
  addresses.put("next", next + location.hash);
} else if (document.getElementById("main") && headingFor) {
  addresses.remove("next");
  if (headingFor.startsWith(`${location.pathname}${location.search}#`))
    history.replaceState(history.state, "", headingFor);
}

const scrolls = new Shelf<number>(sessionStorage, "stet:scroll:");
const scrollKey = () => location.pathname + location.search;

let keyOfView = scrollKey();
let returning = false;

function restore(): void {
  const top = scrolls.get(keyOfView);
  if (top && !location.hash) document.querySelector("#main > .scroller")?.scrollTo({ top });
}

document.addEventListener(
  "scroll",
  (event) => {
    const scroller = closest(event, "#main > .scroller");
    if (scroller && scroller === event.target) scrolls.put(keyOfView, scroller.scrollTop);
  },
  { capture: true, passive: true },
);

document.addEventListener("htmx:before:history:restore", () => {
  returning = true;
});

document.addEventListener("click", (event) => (returning = closest(event, "#tabs") !== null), true);

afterSwap("main", () => {
  keyOfView = scrollKey();
  if (returning) restore();
  else scrolls.remove(keyOfView);
  returning = false;
});

const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
if (load?.type !== "navigate") requestAnimationFrame(restore);
