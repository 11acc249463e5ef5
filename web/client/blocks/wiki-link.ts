import { isPagePath } from "../routes";
import { t } from "../words";
import { destinationOf } from "./destinations";
import { type Draw, drawn, watchScreen } from "./view";

/** Shows a link that has no words of its own under its page's present title, and marks one that leads nowhere. */
export const wikiLinkView: Draw = (node) => {
  const { dom } = drawn(node);
  const { target, label } = node.attrs as { target: string; label: string };
  dom.role = "link";
  let [visible, stale] = [false, false];
  async function refresh(): Promise<void> {
    stale = false;
    const byAddress = isPagePath(target);
    // Beside an address, the words may be no more than the title that the page had.
    const to = await destinationOf(byAddress && label ? `${target}|${label}` : target).catch(() => null);
    if (to === null) return;
    const heading = byAddress || !to?.url.includes("#") ? "" : target.slice(target.indexOf("#"));
    const written = label || (byAddress ? t("Missing page") : target);
    const words = to?.renamed && (byAddress || !label) ? (to.title || t("Untitled")) + heading : written;
    if (dom.textContent !== words) dom.textContent = words;
    dom.classList.toggle("missing", !to);
  }
  const unwatch = watchScreen(dom, (isVisible) => {
    visible = isVisible;
    if (visible && stale) void refresh();
  });
  const lifetime = new AbortController();
  function titlesChanged(): void {
    stale = true;
    if (visible) void refresh();
  }
  document.addEventListener("stet:titles", titlesChanged, { signal: lifetime.signal });
  void refresh();
  return {
    dom,
    destroy() {
      unwatch();
      lifetime.abort();
    },
    ignoreMutation: ({ type }) => type !== "selection",
  };
};
