import type { Editor } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { element } from "../editor/element";
import type { Placed } from "../editor/ids";
import { isWrapper } from "../schema/wrappers";
import { t } from "../words";
import { lastAbove, rectAt, scrollerOf } from "./geometry";
import { reveal } from "./reveal";

const pause = 250;
const readingLine = 100;

function headingsOf(doc: Node): Placed[] {
  const headings: Placed[] = [];
  doc.descendants((node, pos) => {
    if (node.type.name === "heading" && node.textContent.trim()) headings.push({ node, pos });
    return isWrapper(node.type);
  });
  return headings;
}

/** The outline of the headings: dashes at the pane's edge that open into a list. It is redrawn in pauses of typing. */
export function attachContents(editor: Editor, signal: AbortSignal): void {
  const { view } = editor;
  const scroller = scrollerOf(view);
  const list = element("div");
  const nav = element("nav", { class: "contents", "aria-label": t("Outline") }, list);
  let headings: Placed[] = [];
  let listed: Node | undefined;
  let timer: number | undefined;

  function link({ node }: Placed, top: number): HTMLElement {
    const { id, level } = node.attrs;
    const attrs = { href: `#${id}`, tabindex: "-1", "data-depth": String(Math.min(level - top, 3)) };
    const made = element("a", attrs, element("span", { class: "clipped" }, node.textContent));
    made.onclick = (event) => {
      event.preventDefault();
      reveal(editor, id, "start");
    };
    return made;
  }

  function draw(): void {
    const before = headings;
    listed = view.state.doc;
    headings = headingsOf(listed);
    nav.hidden = headings.length < 2;
    if (headings.length !== before.length || headings.some(({ node }, i) => node !== before[i]?.node)) {
      const top = headings.reduce((least, { node }) => Math.min(least, node.attrs.level), 6);
      list.replaceChildren(...headings.map((heading) => link(heading, top)));
    }
    markCurrent();
  }

  function markCurrent(): void {
    if (signal.aborted || nav.hidden || listed !== view.state.doc) return;
    const y = scroller.getBoundingClientRect().top + readingLine;
    const current = list.children[lastAbove(y, headings.length, (i) => rectAt(view, headings[i]?.pos ?? 0))];
    const former = list.querySelector<HTMLElement>("[aria-current]");
    if (!(current instanceof HTMLElement) || current === former) return;
    if (former) Object.assign(former, { ariaCurrent: null, tabIndex: -1 });
    Object.assign(current, { ariaCurrent: "location", tabIndex: 0 });
    if (!list.matches(":hover, :focus-within")) centre();
  }

  function centre(): void {
    const current = list.querySelector<HTMLElement>("[aria-current]");
    if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  }

  list.onmouseenter = list.onmouseleave = centre;
  // Focus holds the list open, so only the keyboard may bring it here.
  list.onmousedown = (event) => event.preventDefault();
  list.onkeydown = (event) => {
    const from = event.target as HTMLElement;
    const to = { ArrowDown: from.nextElementSibling, ArrowUp: from.previousElementSibling }[event.key];
    if (to instanceof HTMLElement) to.focus();
    if (to !== undefined) event.preventDefault();
  };
  editor.on("update", () => {
    clearTimeout(timer);
    timer = setTimeout(draw, pause);
  });
  scroller.addEventListener("scroll", markCurrent, { signal, passive: true });
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    nav.remove();
  });
  scroller.prepend(nav);
  timer = setTimeout(draw);
}
