// What a commenter has in place of the toolbar and the caret, as their editor is read-only.
import type { Editor } from "@tiptap/core";
import { Selection, TextSelection } from "@tiptap/pm/state";
import { element } from "../editor/element";
import { icon } from "../menus/controls";
import { atSelection, openPanel, type Panel } from "../menus/floating";
import { t } from "../words";
import { beginThread } from "./begin";

export function bubbleButton(name: string, label: string, press: () => void): HTMLElement {
  const button = element("button", { type: "button", class: "kind" }, icon(name), element("span", {}, label));
  button.onclick = press;
  return button;
}

/** Offers to comment for as long as something in the page is selected. */
function attachBubble(editor: Editor, signal: AbortSignal): void {
  const bar = element(
    "div",
    { class: "toolbar bubble", role: "toolbar", "aria-label": t("Comments") },
    bubbleButton("message-square", t("Comment"), () => void beginThread("comment")),
    bubbleButton("pencil", t("Suggest an edit"), () => void beginThread("suggest")),
  );
  let panel: Panel | undefined;
  let isDragging = false;
  const update = () => {
    const isHere =
      editor.view.dom.contains(getSelection()?.anchorNode ?? null) && !document.activeElement?.closest("#panel");
    if (editor.state.selection.empty || !isHere || isDragging) panel?.close();
    else
      panel ??= openPanel(editor, bar, {
        anchor: atSelection(editor),
        stays: true,
        onClose: () => (panel = undefined),
      });
  };
  const soon = () => setTimeout(() => signal.aborted || update());
  editor.view.dom.addEventListener("mousedown", () => (isDragging = true), { signal });
  document.addEventListener("mouseup", () => (isDragging = false), { signal });
  for (const name of ["mouseup", "selectionchange", "focusin"]) document.addEventListener(name, soon, { signal });
}

/** Selects the text of the next block up or down, or the block itself if it is an image or the like. */
function stepBlocks({ view }: Editor, by: 1 | -1): void {
  const { doc, selection, tr } = view.state;
  const { $from, $to } = selection;
  const inText = selection instanceof TextSelection;
  const [before, after] = inText ? [$from.before(), $to.after()] : [$from.pos, $to.pos];
  const isUnread = selection.empty && $from.parent.content.size > 0 && inText;
  const next = isUnread ? selection : Selection.findFrom(doc.resolve(by > 0 ? after : before), by);
  if (!next) return;
  tr.setSelection(
    next instanceof TextSelection ? TextSelection.create(doc, next.$head.start(), next.$head.end()) : next,
  );
  view.dispatch(tr.scrollIntoView());
}

const words = new Intl.Segmenter(undefined, { granularity: "word" });

/** Selects the next word of the block, or takes it in too. From the whole block, that is its first or its last. */
function stepWords({ view }: Editor, by: 1 | -1, widens: boolean): void {
  const { doc, selection, tr } = view.state;
  const { $from, from, to } = selection;
  if (!$from.parent.isTextblock) return;
  const text = $from.parent.textBetween(0, $from.parent.content.size, "", " ");
  const ranges = [...words.segment(text)]
    .filter(({ isWordLike }) => isWordLike)
    .map(({ index, segment }) => ({ start: $from.start() + index, end: $from.start() + index + segment.length }));
  const word =
    by > 0
      ? (ranges.find(({ start }) => start >= to) ?? (widens ? undefined : ranges[0]))
      : (ranges.findLast(({ end }) => end <= from) ?? (widens ? undefined : ranges.at(-1)));
  if (!word) return;
  const [start, end] = widens ? [Math.min(from, word.start), Math.max(to, word.end)] : [word.start, word.end];
  view.dispatch(tr.setSelection(TextSelection.create(doc, start, end)).scrollIntoView());
}

/** For someone who came by Tab, the arrow keys select. For all others they scroll, as on any page. */
function attachKeys(editor: Editor, signal: AbortSignal): void {
  const { dom } = editor.view;
  let byKeyboard = true;
  dom.tabIndex = 0;
  dom.addEventListener("pointerdown", () => (byKeyboard = false), { signal });
  dom.addEventListener("blur", () => (byKeyboard = true), { signal });
  const select = (event: KeyboardEvent) => {
    const by = ({ ArrowDown: 1, ArrowUp: -1, ArrowRight: 1, ArrowLeft: -1 } as const)[event.key as "ArrowUp"];
    if (!by || !byKeyboard || event.target !== dom || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (/Up|Down/.test(event.key)) stepBlocks(editor, by);
    else stepWords(editor, by, event.shiftKey);
  };
  dom.addEventListener("keydown", select, { signal });
}

export function attachReader(editor: Editor): void {
  const lifetime = new AbortController();
  editor.on("destroy", () => lifetime.abort());
  attachBubble(editor, lifetime.signal);
  attachKeys(editor, lifetime.signal);
}
