import htmx from "htmx.org";
import { element } from "../editor/element";
import { type Entry, matching } from "../menus/list";
import { lookUp } from "../menus/pages";
import { t } from "../words";

type Marked = { text: string; match: boolean }[];

interface Result {
  url: string;
  title: Marked;
  icon: string;
  parent: string;
  snippet: Marked;
}

const goTo = (url: string) => () => void htmx.ajax("GET", url, { target: "#main", push: url });

const marked = (pieces: Marked) => pieces.map(({ text, match }) => (match ? element("mark", {}, text) : text));

function resultEntry({ url, title, icon, parent, snippet }: Result, query: string): Entry {
  const content = element("span", { class: "result" }, element("strong", { class: "clipped" }, ...marked(title)));
  if (parent) content.append(element("small", { class: "clipped" }, parent));
  if (query) content.append(element("span", { class: "snippet clipped" }, ...marked(snippet)));
  const label = title.map((piece) => piece.text).join("");
  return {
    label,
    content,
    icon: "file",
    emoji: icon,
    group: query ? t("Pages") : t("Recently edited"),
    run: goTo(url),
  };
}

/** The commands are the rows of the sidebar and of the page's menu, and the parts of Settings, so the server alone decides who has which. */
function commands(): Entry[] {
  const rows = "#places > .row, #sidebar > footer > .row, #page-menu .row, #commands > a";
  return [...document.querySelectorAll<HTMLElement>(rows)].map((row) => ({
    label:
      row.dataset.label ??
      [...row.childNodes]
        .map((node) => (node instanceof Text ? node.data : ""))
        .join("")
        .trim(),
    icon: row.querySelector(".icon")?.className.match(/icon-(\S+)/)?.[1] ?? "settings",
    hint: row.closest("#page-menu") ? t("This page") : undefined,
    run: () => row.click(),
  }));
}

/** They take the query as it is when they are chosen, which may be before its own results have come. */
function widerSearches(typed: () => string, path: string): Entry[] {
  const search = (label: string, filters: Record<string, string>): Entry => ({
    label,
    icon: "search",
    run: () => goTo(`${path}?${new URLSearchParams({ q: typed(), ...filters })}`)(),
  });
  const under = document.querySelector<HTMLInputElement>("#current-page")?.value;
  return [search(t("All results and filters"), {}), ...(under ? [search(t("Search under this page"), { under })] : [])];
}

/** What the search box lists for a query. If that finds nothing, `ifNone` stands instead. */
export async function searchEntries(typed: () => string, path: string, ifNone?: Entry[]): Promise<Entry[]> {
  const query = typed();
  const pages = (await lookUp<Result>("results", query)).map((result) => resultEntry(result, query));
  const named = matching(commands(), query).map((entry) => ({ ...entry, group: t("Commands") }));
  const nothing = pages.length + named.length === 0;
  if (nothing && ifNone) return ifNone;
  const wider = widerSearches(typed, path).map((entry) => ({ ...entry, group: nothing ? t("No page matches") : "" }));
  // Enter runs the first entry, so a command that acts on the page never stands above a page that was looked for.
  const first = query.length > 2 ? named.filter((entry) => !entry.hint) : [];
  return [...first, ...pages, ...named.filter((entry) => !first.includes(entry)), ...wider];
}
