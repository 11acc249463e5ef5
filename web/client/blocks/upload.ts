import type { EditorView } from "@tiptap/pm/view";
import { element } from "../editor/element";
import { icon, iconButton } from "../menus/controls";
import { route } from "../routes";
import { t } from "../words";
import { notify } from "../workspace/notices";
import { composed, hold, type Range } from "./held";
import { pageID, post } from "./server";

// The server holds to the same limit; this spares sending a file only to have it refused.
const maxMiB = 100;

export interface Attachment {
  url: string;
  name: string;
  content_type: string;
}

async function send(file: File, page: string, bar: HTMLProgressElement, signal: AbortSignal): Promise<Attachment> {
  if (file.size > maxMiB * 2 ** 20) throw new Error(t("A file holds at most %d MiB.", maxMiB));
  return JSON.parse(
    await post(`${route("PageFiles", page)}?${new URLSearchParams({ name: file.name })}`, file, bar, signal),
  );
}

function progressOf(file: File) {
  const cancel = new AbortController();
  const bar = element("progress", { value: "0", "aria-label": t("Uploading %s", file.name) });
  const name = element("span", { class: "clipped" }, file.name);
  const stop = iconButton("x", t("Cancel the upload of %s", file.name), () => {
    cancel.abort();
    row.remove();
  });
  const row = element("div", { class: "upload" }, icon("paperclip"), name, bar, stop);
  return { file, bar, row, signal: cancel.signal };
}

/** What became of one file: a failure has been shown by the time that anyone sees this. */
export type Outcome = Attachment | "cancelled" | "failed";

/** Uploads files in turn, showing their progress at `range`. Then `land` gets them, and where that range now is. */
export async function upload(
  view: EditorView,
  files: File[],
  range: Range,
  land: (outcomes: Outcome[], range: Range) => void,
): Promise<void> {
  const page = pageID(view.dom);
  const uploads = files.map(progressOf);
  const held = hold(view, range, element("div", { class: "uploads" }, ...uploads.map(({ row }) => row)));
  const warn = (event: Event) => event.preventDefault();
  addEventListener("beforeunload", warn);
  const results: (Attachment | "failed")[] = [];
  for (const { file, bar, row, signal } of uploads) {
    if (view.isDestroyed) break;
    try {
      results.push(await send(file, page, bar, signal));
    } catch (error) {
      results.push("failed");
      row.remove();
      if (!signal.aborted) notify(t("“%s” was not uploaded. %s", file.name, (error as Error).message));
    }
  }
  await composed(view);
  removeEventListener("beforeunload", warn);
  if (view.isDestroyed) return notify(t("You left the page before its upload had finished, so nothing was added."));
  const now = held.range();
  held.release();
  land(
    results.map((result, i) => (uploads[i]?.signal.aborted ? "cancelled" : result)),
    now,
  );
}
