import type { Editor } from "@tiptap/core";
import { closeHistory } from "@tiptap/pm/history";
import type { Node, Schema } from "@tiptap/pm/model";
import { Plugin, type Transaction } from "@tiptap/pm/state";
import type { EditorView } from "@tiptap/pm/view";
import { element } from "../editor/element";
import { insertAndEnter } from "../editor/outline";
import { inCell } from "../editor/tables";
import { gapAt } from "./held";
import { type Attachment, upload } from "./upload";

const isImage = (file: Attachment) => file.content_type.startsWith("image/");

function inline(schema: Schema, file: Attachment): Node {
  if (isImage(file)) return schema.node("inlineImage", { src: file.url });
  return schema.text(file.name, [schema.mark("link", { href: file.url })]);
}

/**
 * Images become blocks, but in a cell. Other files become links: in the text if they were put there, else a line each.
 * A cursor that `waits` at the end of its line goes on below them.
 */
function place(tr: Transaction, pos: number, files: Attachment[], waits: boolean): void {
  const { schema } = tr.doc.type;
  const $pos = tr.doc.resolve(pos);
  const inText = $pos.parent.isTextblock && !$pos.parent.type.spec.code;
  const within = files.filter((file) => inCell($pos) || (inText && !isImage(file)));
  const blocks = files
    .filter((file) => !within.includes(file))
    .map((file) =>
      isImage(file) ? schema.node("image", { src: file.url }) : schema.node("paragraph", null, inline(schema, file)),
    );
  const gap = gapAt($pos);
  tr.insert(gap, blocks);
  if (waits && blocks.length > 0 && gap > pos && pos === $pos.end()) insertAndEnter(tr, tr.mapping.map(gap));
  const spaced = within.flatMap((file) => [schema.text(" "), inline(schema, file)]);
  tr.insert(tr.mapping.map(pos), spaced.slice(1));
}

/** Uploads files and puts them at `pos`, wherever that is by then. */
export function attach(view: EditorView, files: File[], pos = view.state.selection.to): void {
  if (!view.editable || files.length === 0) return;
  const { selection } = view.state;
  void upload(view, files, { from: pos, to: pos }, (outcomes, { from }) => {
    const tr = closeHistory(view.state.tr);
    place(
      tr,
      from,
      outcomes.filter((outcome) => typeof outcome !== "string"),
      pos === selection.to && tr.selection.eq(selection),
    );
    view.dispatch(tr);
  });
}

/** Takes files that are dropped beside or below the text, which the browser would open in place of the page. */
export function dropsAroundText(): Plugin {
  return new Plugin({
    view(view) {
      const lifetime = new AbortController();
      const take = (event: DragEvent) => {
        const { type, dataTransfer, clientY, defaultPrevented } = event;
        if (defaultPrevented || !dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        if (!view.editable) dataTransfer.dropEffect = "none";
        if (type !== "drop") return;
        const { left, top, bottom } = view.dom.getBoundingClientRect();
        const beside = clientY > bottom ? null : view.posAtCoords({ left: left + 1, top: Math.max(clientY, top + 1) });
        const { doc } = view.state;
        attach(view, [...dataTransfer.files], gapAt(doc.resolve(beside?.pos ?? doc.content.size)));
      };
      for (const name of ["dragover", "drop"] as const) {
        view.dom.closest<HTMLElement>(".scroller")?.addEventListener(name, take, { signal: lifetime.signal });
      }
      return { destroy: () => lifetime.abort() };
    },
  });
}

export function pickFiles({ view }: Editor, kind: "image" | "file"): void {
  if (!view.editable) return;
  const picker = element("input", { type: "file", multiple: "", accept: kind === "image" ? "image/*" : "" });
  picker.onchange = () => {
    if (view.isDestroyed) return;
    view.focus();
    attach(view, [...(picker.files ?? [])]);
  };
  picker.click();
}
