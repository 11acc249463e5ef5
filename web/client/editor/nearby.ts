import { Plugin } from "@tiptap/pm/state";
import type { EditorView } from "@tiptap/pm/view";

/** From this many top-level blocks on, the browser's own work for a key can be felt. */
const longPage = 1000;
/** Laying the page out again takes as long as several keys, so a small correction does not narrow it. */
const keysBeforeNarrowing = 3;
/** How many screens stay laid out above and below the one in view. */
const screens = 1.5;

/** The browser moves the caret, and searches, only within what is laid out. */
const goesFar = ({ key, ctrlKey, metaKey }: KeyboardEvent) =>
  /^(PageUp|PageDown|F3)$/.test(key) || ((ctrlKey || metaKey) && /^(Home|End|ArrowUp|ArrowDown|[afg])$/i.test(key));

/**
 * For each key, the browser lays out and reads all of an editable element. So while someone types in a very long
 * page, the blocks far from the screen give way to blank space of their height. Anything else that the person
 * does brings them back first, so reading, searching, printing and jumping always have the whole page.
 */
class Nearby {
  private readonly sheet = new CSSStyleSheet();
  private readonly lifetime = new AbortController();
  private keys = 0;
  private shown?: { first: Element; last: Element; above: number; below: number };
  private rule = "";
  private counted = 0;

  constructor(private readonly view: EditorView) {
    const options = { capture: true, passive: true, signal: this.lifetime.signal };
    const typed = () => ++this.keys === keysBeforeNarrowing && requestAnimationFrame(() => this.narrow());
    view.dom.addEventListener("input", typed, options);
    view.dom.addEventListener("keydown", (event) => goesFar(event) && this.widen(), options);
    view.dom.addEventListener("focusout", () => this.widen(), options);
    for (const name of ["hashchange", "beforeprint", "resize"])
      window.addEventListener(name, () => this.widen(), options);
    document.addEventListener("scroll", () => this.nearsBlank() && this.widen(), options);
    document.addEventListener("pointerdown", ({ target }) => this.leadsAway(target) && this.widen(), options);
  }

  update(): void {
    if (!this.shown) return;
    const { first, last } = this.shown;
    const gone = first.parentNode !== this.view.dom || last.parentNode !== this.view.dom;
    if (gone || !this.holdsSelection(first, last)) this.widen();
    else if (this.view.dom.childElementCount !== this.counted) this.draw();
  }

  destroy(): void {
    this.lifetime.abort();
    this.widen();
  }

  /** Only the blocks that are shown are visited: this runs for every key, and again when it is acknowledged. */
  private holdsSelection(first: Element, last: Element): boolean {
    const { $from, $to } = this.view.state.selection;
    const ends = $from.sameParent($to) ? [$from] : [$from, $to];
    const blocks = new Set(ends.map(($pos) => ($pos.depth ? this.view.nodeDOM($pos.before(1)) : null)));
    for (let block: Element | null = first; block; block = block === last ? null : block.nextElementSibling)
      blocks.delete(block);
    return blocks.size === 0;
  }

  private leadsAway(target: EventTarget | null): boolean {
    return (
      !(target instanceof Element && this.view.dom.contains(target)) || target.closest("a, sup, .footnote") !== null
    );
  }

  private nearsBlank(): boolean {
    if (!this.shown) return false;
    const { first, last, above, below } = this.shown;
    return (
      (above > 0 && first.getBoundingClientRect().top > 0) ||
      (below > 0 && last.getBoundingClientRect().bottom < innerHeight)
    );
  }

  private narrow(): void {
    const { dom, state } = this.view;
    if (this.shown || state.doc.childCount < longPage || !this.view.hasFocus()) return;
    const blocks = [...dom.children];
    const top = (block: Element) => block.getBoundingClientRect().top;
    let first = blocks.findLast((block) => block.checkVisibility() && top(block) < -screens * innerHeight) ?? blocks[0];
    const last = blocks.find((block) => top(block) > (screens + 1) * innerHeight) ?? blocks.at(-1);
    // Items are numbered by counting those that are laid out.
    while (first?.matches("ol, .ProseMirror-widget") && first.previousElementSibling)
      first = first.previousElementSibling;
    if (!first || !last) return;

    // Margins collapse differently beside blank space, so it is measured against the page around the editor.
    const page = dom.closest("article") ?? dom;
    const measure = (block: Element) => ({ start: top(block) - top(page), height: page.offsetHeight });
    const was = measure(first);
    const [above, below] = [first.previousElementSibling ? was.start : 0, last.nextElementSibling ? was.height : 0];
    this.shown = { first, last, above, below };
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, this.sheet];
    this.draw();
    const now = measure(first);
    if (above) this.shown.above -= now.start - was.start;
    if (below) this.shown.below -= now.height - was.height + this.shown.above - above;
    this.draw();
    this.update();
  }

  /** Blocks are counted from both ends, so that Enter among those shown changes no rule. */
  private draw(): void {
    if (!this.shown) return;
    const { first, last, above, below } = this.shown;
    const { children } = this.view.dom;
    const index = (block: Element) => Array.prototype.indexOf.call(children, block);
    const [before, after] = [index(first), children.length - 1 - index(last)];
    const rule = `stet-page > .ProseMirror { padding-block: ${above}px ${below}px;
      > :nth-child(-n + ${before}), > :nth-last-child(-n + ${after}) { display: none !important } }`;
    if (rule !== this.rule) this.sheet.replaceSync(rule);
    [this.rule, this.counted] = [rule, children.length];
  }

  private widen(): void {
    this.keys = 0;
    if (!this.shown) return;
    this.shown = undefined;
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== this.sheet);
  }
}

export const nearby = (): Plugin => new Plugin({ view: (view) => new Nearby(view) });
