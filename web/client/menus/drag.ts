import type { Editor } from "@tiptap/core";
import type { NodeRange } from "@tiptap/pm/model";
import type { EditorView } from "@tiptap/pm/view";
import { canMove, moveBlocks } from "../editor/arrange";
import { element } from "../editor/element";
import { BlockSelection, blocksOf, isTable } from "../editor/selection";
import { isWrapper } from "../schema/wrappers";
import { act } from "./act";
import { blockAt, lastAbove, lay, rectAt, rectOfBlocks, scrollerOf } from "./geometry";

/** A place between blocks, and the left end of the line that shows it. */
interface Drop {
  pos: number;
  left: number;
  top: number;
}

const indentation = 28;
const scrollZone = 48;

const before = (pos: number, { left, top }: DOMRect): Drop => ({ pos, left, top: top - 2 });
const after = (pos: number, { left, bottom }: DOMRect): Drop => ({ pos, left, top: bottom + 2 });

function rowDrop(view: EditorView, { $from, depth, parent }: NodeRange, y: number): Drop {
  const index = lastAbove(y, parent.childCount, (i) => rectAt(view, $from.posAtIndex(i, depth)));
  const pos = $from.posAtIndex(index, depth);
  const row = rectAt(view, pos);
  return y < row.top + row.height / 2 ? before(pos, row) : after(pos + parent.child(index).nodeSize, row);
}

/** `left` is where the dragged blocks' edge has got to: further right nests them, further left takes them out. */
function blockDrop(view: EditorView, left: number, y: number): Drop {
  const { doc } = view.state;
  let $block = doc.resolve(blockAt(view, y).pos);
  if (isTable($block.parent)) $block = doc.resolve($block.before());
  const node = $block.parent.child($block.index());
  let rect = rectAt(view, $block.pos);
  const own = isWrapper(node.type) ? rectAt(view, $block.pos + 1) : rect;
  if (y < own.top + own.height / 2) return before($block.pos, rect);
  if (isWrapper(node.type) && (node.childCount > 1 || left > rect.left + indentation)) {
    return after($block.pos + 1 + node.child(0).nodeSize, own);
  }
  let $end = doc.resolve($block.pos + node.nodeSize);
  while ($end.depth > 0 && !$end.nodeAfter && left < rect.left - indentation / 2) {
    rect = rectAt(view, $end.before());
    $end = doc.resolve($end.after());
  }
  return after($end.pos, rect);
}

interface Watcher {
  onStart(): void;
  onEnd(dragged: boolean): void;
}

/** Follows a press on the grip. The blocks are the selection, which keeps up with what others do meanwhile. */
export function watchDrag(editor: Editor, press: PointerEvent, alive: AbortSignal, watcher: Watcher): void {
  const { view } = editor;
  const blocks = () => (view.state.selection instanceof BlockSelection ? blocksOf(view.state.selection) : null);
  const first = blocks();
  if (!first) return;
  const grabbedAt = press.clientX - rectOfBlocks(view, first).left;
  const line = element("div", { class: "drop-line" });
  const over = new AbortController();
  const { signal } = over;
  let pointer = press;
  let dragging = false;

  function drop(): Drop | null {
    const range = blocks();
    if (!range) return null;
    const { clientX, clientY } = pointer;
    const place = isTable(range.parent) ? rowDrop(view, range, clientY) : blockDrop(view, clientX - grabbedAt, clientY);
    return canMove(range, view.state.doc.resolve(place.pos)) ? place : null;
  }

  function frame(): void {
    if (signal.aborted) return;
    const scroller = scrollerOf(view);
    const { top, bottom } = scroller.getBoundingClientRect();
    const y = pointer.clientY;
    scroller.scrollBy(0, (Math.min(0, y - top - scrollZone) + Math.max(0, y - bottom + scrollZone)) / 3);
    const place = drop();
    if (place) lay(view, line, { left: place.left, top: place.top });
    else line.remove();
    requestAnimationFrame(frame);
  }

  function move(event: PointerEvent): void {
    pointer = event;
    if (dragging || Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < 5) return;
    dragging = true;
    document.body.classList.add("dragging-blocks");
    watcher.onStart();
    frame();
  }

  function end(event: Event): void {
    if (event instanceof KeyboardEvent) {
      event.preventDefault();
      event.stopPropagation();
      if (event.key !== "Escape") return;
    }
    over.abort();
    line.remove();
    document.body.classList.remove("dragging-blocks");
    if (alive.aborted) return;
    const released = event.type === "pointerup";
    const place = dragging && released ? drop() : null;
    if (place) act(editor, (tr) => moveBlocks(tr, place.pos), false);
    watcher.onEnd(dragging || !released);
  }

  addEventListener("pointermove", move, { signal });
  for (const name of ["pointerup", "pointercancel", "keydown"]) addEventListener(name, end, { signal, capture: true });
  alive.addEventListener("abort", end, { signal });
}
