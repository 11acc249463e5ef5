// Where blocks are on the screen, and the marks that are laid over them.
import type { NodeRange } from "@tiptap/pm/model";
import type { EditorView } from "@tiptap/pm/view";
import type { Placed } from "../editor/ids";
import { isTable } from "../editor/selection";
import { isWrapper } from "../schema/wrappers";

export function rectAt(view: EditorView, pos: number): DOMRect {
  const dom = view.nodeDOM(pos);
  const rect = dom instanceof Element ? dom.getBoundingClientRect() : new DOMRect();
  if (rect.height > 0 || pos >= view.state.selection.from) return rect;
  // While someone types in a long page, the blocks far above have no place of their own; see editor/nearby.ts.
  const outermost = view.nodeDOM(view.state.doc.resolve(pos).before(1));
  return outermost instanceof Element && !outermost.checkVisibility() ? new DOMRect(0, -1e9, 0, 1) : rect;
}

export function rectOfBlocks(view: EditorView, { start, end, parent, endIndex }: NodeRange): DOMRect {
  const first = rectAt(view, start);
  const last = rectAt(view, end - parent.child(endIndex - 1).nodeSize);
  const right = Math.min(first.right, view.dom.getBoundingClientRect().right);
  return new DOMRect(first.left, first.top, right - first.left, last.bottom - first.top);
}

/** The index of the last of `count` things, in order down the page, that begins above `y`; 0 if none does. */
export function lastAbove(y: number, count: number, rectOf: (index: number) => DOMRect): number {
  let [low, high] = [0, count - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    const { top, height } = rectOf(middle);
    // What is folded away has no height.
    if (height > 0 && top <= y) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The innermost block at a height. A lead stands for its wrapper, and a table's first row for the table. */
export function blockAt(view: EditorView, y: number, within?: Placed): Placed {
  const parent = within?.node ?? view.state.doc;
  const $start = view.state.doc.resolve(within ? within.pos + 1 : 0);
  const index = lastAbove(y, parent.childCount, (i) => rectAt(view, $start.posAtIndex(i)));
  if (within && index === 0) return within;
  const block = { node: parent.child(index), pos: $start.posAtIndex(index) };
  return isWrapper(block.node.type) || isTable(block.node) ? blockAt(view, y, block) : block;
}

export const scrollerOf = (view: EditorView): HTMLElement => view.dom.closest(".scroller") ?? document.body;

/** Shows `mark` beside the editor at a place on the screen, from where it scrolls with the page. */
export function lay(
  view: EditorView,
  mark: HTMLElement,
  box: Partial<Record<"left" | "top" | "width" | "height", number>>,
) {
  const host = view.dom.parentElement;
  if (!host) return;
  const origin = host.getBoundingClientRect();
  const { left = 0, top = 0 } = box;
  for (const [name, value] of Object.entries({ ...box, left: left - origin.left, top: top - origin.top })) {
    mark.style.setProperty(name, `${value}px`);
  }
  if (mark.parentElement !== host) host.append(mark);
}
