import type { Editor } from "@tiptap/core";
import { route } from "../routes";
import { t } from "../words";
import type { Anchor, Panel } from "./floating";
import { type Entry, openPicker } from "./list";

export interface FoundPage {
  id: string;
  title: string;
  icon?: string;
  /** The title of the page above it, or "". */
  parent: string;
  /** Whether the query is its whole title. */
  exact: boolean;
}

const pickers = { pages: "PickPages", members: "PickMembers", results: "PickResults" } as const;

/** Asks the server for what a picker lists. It rejects with a message that can be shown. */
export async function lookUp<Found>(what: keyof typeof pickers, query: string): Promise<Found[]> {
  const address = `${route(pickers[what])}?${new URLSearchParams({ q: query.slice(0, 500) })}`;
  const response = await fetch(address).catch(() => {
    throw new Error(t("The server cannot be reached."));
  });
  if (response.redirected || response.status === 401) throw new Error(t("Sign in again to search."));
  if (!response.ok) throw new Error(t("The server could not search. Try again."));
  return response.json();
}

export async function pageEntries(query: string, pick: (page: FoundPage) => void): Promise<Entry[]> {
  const pages = (await lookUp<FoundPage>("pages", query)).map((page) => ({
    ...page,
    title: page.title || t("Untitled"),
  }));
  return pages.map((page) => ({
    label: page.title,
    icon: "file",
    emoji: page.icon,
    hint: page.parent,
    run: () => pick(page),
  }));
}

export function pickPage(editor: Editor, anchor: Anchor, pick: (page: FoundPage) => void): Panel {
  const entries = (query: string) => pageEntries(query, pick);
  return openPicker(editor, { anchor, label: t("Find a page"), ifNone: t("No page has that title"), entries });
}
