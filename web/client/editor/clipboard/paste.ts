// Decides what a paste is, and waits for the server where it needs it.

import { Fragment, type Node, Slice } from "@tiptap/pm/model";
import type { EditorView } from "@tiptap/pm/view";
import { composed, hold, type Range } from "../../blocks/held";
import { ask, Refused } from "../../blocks/server";
import { upload } from "../../blocks/upload";
import { route } from "../../routes";
import { t } from "../../words";
import { notify } from "../../workspace/notices";
import { inCell } from "../tables";
import { place } from "./place";

const patience = 5000;

// Text without any of this stays as it is, line for line; Markdown would run its lines together.
const blockSyntax = /^ {0,3}(#{1,6} |[-*+] |\d{1,9}[.)] |>|```|~~~|\$\$|\|.*\||:?-{3}|={3}|\[\^[^\]\n]+\]:)/m;
const inlineSyntax =
  /\*\*\S|~~\S|`[^`\n]+`|\]\(|\[\[|(^|\s)(\*[^\s*][^*\n]*\*|_[^\s_][^_\n]*_|==[^\s=][^=\n]*==|\$[^\s\d$][^$\n]*\$)/;
// Code editors and terminals put colours on the clipboard, but no structure.
const structure = /<(h[1-6]|li|table|a|img|b|strong|i|em|code|pre|blockquote)[\s>]|data-pm-slice|docs-internal-guid/i;

/** Blocks as a slice that joins the text around it where it can. */
const sliceOf = (nodes: Node[]) => Slice.maxOpen(Fragment.from(nodes), false);

async function pasteMarkdown(view: EditorView, body: string, inline: boolean, asText: Slice): Promise<void> {
  const held = hold(view, view.state.selection);
  let slice: Slice | undefined = asText;
  try {
    const reply = await ask(route("Markdown"), inline ? { as: "inline" } : {}, {
      body,
      signal: AbortSignal.timeout(patience),
    });
    const nodes = JSON.parse(reply).map(view.state.schema.nodeFromJSON);
    if (nodes.length > 0) slice = sliceOf(nodes);
  } catch (error) {
    if (error instanceof Refused) {
      notify(t("Nothing was pasted. %s", error.message));
      slice = undefined;
    }
  }
  await composed(view);
  if (view.isDestroyed) return;
  const range = held.range();
  held.release();
  if (slice) placeWithImages(view, slice, range);
}

function fileOf(src: string): File | undefined {
  const [head, kind] = src.match(/^data:image\/(png|jpeg|gif|webp|avif|bmp|svg\+xml)(?:;[\w=-]+)*?(;base64)?,/i) ?? [];
  if (!head) return undefined;
  try {
    const data = decodeURIComponent(src.slice(head.length));
    const bytes = /base64,$/i.test(head) ? Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)) : data;
    return new File([bytes], `image.${kind?.replace("+xml", "")}`);
  } catch {
    return undefined; // it is no image, and stays as it is
  }
}

/** Gives images other sources. Those whose source becomes "" are left out. */
function withSources(fragment: Fragment, sources: Map<string, string>): Fragment {
  return Fragment.from(
    fragment.content.flatMap((node) => {
      const src = sources.get(node.attrs.src);
      if (src === undefined) return node.isLeaf ? node : node.copy(withSources(node.content, sources));
      return src ? node.type.create({ ...node.attrs, src }, null, node.marks) : [];
    }),
  );
}

/** Images that came as data become attachments. One that cannot be uploaded stays data, so that it is not lost. */
function placeWithImages(view: EditorView, slice: Slice, range: Range): void {
  const files = new Map<string, File>();
  slice.content.descendants(({ attrs: { src } }) => {
    const file = src && !files.has(src) && fileOf(src);
    if (file) files.set(src, file);
  });
  if (files.size === 0) {
    place(view, slice, range);
    return;
  }
  void upload(view, [...files.values()], range, (outcomes, now) => {
    const sources = new Map<string, string>();
    for (const [i, src] of [...files.keys()].entries()) {
      const outcome = outcomes[i] ?? "failed";
      if (outcome !== "failed") sources.set(src, outcome === "cancelled" ? "" : outcome.url);
    }
    place(view, sliceOf([...withSources(slice.content, sources).content]), now);
  });
}

/** The language of code that was copied in VS Code, or "" if it is prose. */
function codeLanguage(data: DataTransfer): string {
  const [, mode = ""] = data.getData("vscode-editor-data").match(/"mode":"([\w+#-]+)"/) ?? [];
  return mode === "markdown" || mode === "plaintext" ? "" : mode;
}

/** Pastes `slice`, which ProseMirror read from `data`. Without `data` the paste is plain text. */
export function paste(view: EditorView, slice: Slice, data: DataTransfer | null): void {
  const { schema, selection } = view.state;
  const { $from, $to } = selection;
  const text = data?.getData("text/plain").replace(/\r\n?/g, "\n") ?? "";
  const oneLine = !text.trim().includes("\n");
  const language = data && codeLanguage(data);
  const hasStructure =
    structure.test(data?.getData("text/html") ?? "") || slice.content.firstChild?.type.name === "table";
  const withinText =
    inCell($from) ||
    ($from.parent.isTextblock && $from.parentOffset > 0) ||
    ($to.parent.isTextblock && $to.pos < $to.end());
  const inline = oneLine && withinText;
  const isMarkdown = inlineSyntax.test(text) || (!inline && blockSyntax.test(text));

  if (language && !oneLine) {
    place(view, sliceOf([schema.node("codeBlock", { language }, schema.text(text.trimEnd()))]), selection);
  } else if (isMarkdown && !language && !hasStructure) {
    void pasteMarkdown(view, inline ? text.replace(/^\n+|\n+$/g, "") : text, inline, slice);
  } else {
    placeWithImages(view, slice, selection);
  }
}
