import type { Editor } from "@tiptap/core";
import { NodeSelection } from "@tiptap/pm/state";
import htmx from "htmx.org";
import { BlockSelection, blocksIn, blocksOf, metaHolder } from "../editor/selection";
import { route } from "../routes";
import { openPage } from "../workspace/screen";
import { type Mark, pick, pickedMark } from "./marks";
import { showPanel } from "./panel";

/** What a selection stands for: its words, or the one block that it is or that the caret is in. */
function selected({ state: { selection } }: Editor): Mark | undefined {
  const range = blocksOf(selection);
  const [first, second] = range ? blocksIn(range) : [];
  const isWhole = selection instanceof BlockSelection || (selection instanceof NodeSelection && selection.node.isBlock);
  if (first && !second && (isWhole || selection.empty)) {
    const { node, pos } = metaHolder(first);
    return { thread: node.attrs.id, from: pos, to: pos + node.nodeSize, block: true };
  }
  const from = Math.min(...selection.ranges.map(({ $from }) => $from.pos));
  const to = Math.max(...selection.ranges.map(({ $to }) => $to.pos));
  return from < to ? { thread: "", from, to } : undefined;
}

export const mayComment = (): boolean => openPage()?.hasAttribute("data-commentable") ?? false;

/** Opens the form for a comment or a suggestion on the selection, or for a comment on the whole page. */
export async function beginThread(kind: "comment" | "suggest" | "page"): Promise<void> {
  const page = openPage();
  if (!page || !mayComment()) return;
  const { editor } = page;
  const chosen = kind === "page" ? undefined : selected(editor);
  pick(editor, chosen);
  // The server must have the text first. Without a connection the request then fails by itself, and says so.
  await Promise.race([page.saved(), new Promise((resolve) => setTimeout(resolve, 3000))]);
  if (editor.isDestroyed) return;
  const mark = pickedMark(editor.state) ?? chosen;
  const back = page.mappingFrom(page.version)?.invert();
  const query = new URLSearchParams({ version: String(page.version), suggest: kind === "suggest" ? "1" : "" });
  if (mark?.block) query.set("block", mark.thread);
  else if (mark && back) {
    query.set("from", String(back.map(mark.from, 1)));
    query.set("to", String(back.map(mark.to, -1)));
  }
  showPanel();
  await htmx.ajax("GET", `${route("ThreadNew", page.dataset.page)}?${query}`, {
    target: "#new-thread",
    source: "#new-thread",
  });
}
