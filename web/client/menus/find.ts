import type { Editor } from "@tiptap/core";
import { redo, undo } from "@tiptap/pm/history";
import type { Node } from "@tiptap/pm/model";
import { Plugin, PluginKey, TextSelection, type Transaction } from "@tiptap/pm/state";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import { element } from "../editor/element";
import { t } from "../words";
import { notify } from "../workspace/notices";
import { isComposing } from "../workspace/screen";
import { act } from "./act";
import { iconButton, textField, withMod } from "./controls";
import { scrollerOf } from "./geometry";
import { findMatches, type Match, replaceMatch } from "./matches";

const key = new PluginKey<DecorationSet>("find");
// Both costs are matches times blocks. More matches than this on either side are off the screen.
const markedAround = 250;
const mostReplaced = 5000;

export function foundText(): Plugin {
  return new Plugin({
    key,
    state: {
      init: () => DecorationSet.empty,
      apply: (tr, marks: DecorationSet) => tr.getMeta(key) ?? marks.map(tr.mapping, tr.doc),
    },
    props: { decorations: (state) => key.getState(state) },
  });
}

function textButton(label: string, press: () => void): HTMLButtonElement {
  return Object.assign(element("button", { type: "button", class: "button" }, label), { onclick: press });
}

/** The bar that finds and replaces text in the page. */
export class FindBar {
  private readonly sought = textField(t("Find"));
  private readonly replacement = textField(t("Replace with"));
  private readonly count = element("span", { role: "status" });
  private readonly matchCase = iconButton("case-sensitive", t("Match case"), () => this.toggleCase());
  private readonly bar: HTMLElement;
  private matches: Match[] = [];
  private searched?: Node;
  private index = 0;
  /** The current match is the first from here on. It follows edits. */
  private place = 0;
  private timer?: number;

  constructor(private readonly editor: Editor) {
    this.matchCase.ariaPressed = "false";
    const previous = iconButton("chevron-up", t("Previous match"), () => this.step(-1), "Shift-Enter");
    const next = iconButton("chevron-down", t("Next match"), () => this.step(1), "Enter");
    const close = iconButton("x", t("Close"), () => this.close(), "Escape");
    const one = textButton(t("Replace"), () => this.replaceOne());
    const all = textButton(t("Replace all"), () => this.replaceAll());
    const finding = element("div", {}, this.sought, this.count, this.matchCase, previous, next, close);
    const form = element("div", { role: "search", "aria-label": t("Find and replace") }, finding);
    form.append(element("div", {}, this.replacement, one, all));
    this.bar = element("div", { class: "find-bar" }, form);
    this.sought.oninput = () => this.search(true);
    this.bar.onkeydown = (event) => {
      if (!isComposing(event) && this.handleKey(event)) event.preventDefault();
    };
    editor.on("transaction", ({ transaction }) => {
      if (!this.bar.isConnected || !transaction.docChanged) return;
      this.place = transaction.mapping.map(this.place, -1);
      this.searchSoon();
    });
    editor.on("destroy", () => this.bar.remove());
  }

  open(): boolean {
    const { view } = this.editor;
    const { from, to, $from, $to } = view.state.selection;
    const selected = $from.parent.isTextblock && $from.sameParent($to) ? view.state.doc.textBetween(from, to) : "";
    if (selected && !selected.includes("\n")) this.sought.value = selected;
    this.place = from;
    if (!this.bar.isConnected) scrollerOf(view).prepend(this.bar);
    this.sought.focus({ preventScroll: true });
    this.sought.select();
    this.search(true);
    return true;
  }

  /** Closed from within, it leaves the current match selected. */
  close(): boolean {
    if (!this.bar.isConnected) return false;
    const { view } = this.editor;
    const match = view.hasFocus() ? undefined : this.current();
    const tr = view.state.tr.setMeta(key, DecorationSet.empty);
    this.bar.remove();
    view.dispatch(match ? tr.setSelection(TextSelection.create(tr.doc, match.from, match.to)) : tr);
    view.focus();
    return true;
  }

  private handleKey(event: KeyboardEvent): boolean {
    const { key, target, shiftKey } = event;
    const { state, view } = this.editor;
    if (key === "Escape") this.close();
    else if (withMod(event) && key === "f") this.sought.select();
    else if (key === "Enter" && target === this.sought) this.step(shiftKey ? -1 : 1);
    else if (key === "Enter" && target === this.replacement) withMod(event) ? this.replaceAll() : this.replaceOne();
    else if (withMod(event) && key.toLowerCase() === "z" && !(target instanceof HTMLInputElement))
      (shiftKey ? redo : undo)(state, view.dispatch);
    else return false;
    return true;
  }

  private toggleCase(): void {
    this.matchCase.ariaPressed = String(this.matchCase.ariaPressed !== "true");
    this.search(true);
  }

  // Marking text anew would end a composition in it.
  private searchSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (this.bar.isConnected) this.editor.view.composing ? this.searchSoon() : this.search(false);
    }, 150);
  }

  private search(scroll: boolean): void {
    this.searched = this.editor.state.doc;
    this.matches = findMatches(this.searched, this.sought.value, this.matchCase.ariaPressed === "true");
    const next = this.matches.findIndex(({ from }) => from >= this.place);
    this.show(Math.max(next, 0), scroll);
  }

  private current(): Match | undefined {
    if (this.searched !== this.editor.state.doc) this.search(false);
    return this.matches[this.index];
  }

  private step(by: number): void {
    if (!this.current()) return;
    this.show((this.index + by + this.matches.length) % this.matches.length, true);
    this.place = this.current()?.from ?? 0;
  }

  private show(index: number, scroll: boolean): void {
    const { view } = this.editor;
    const { matches } = this;
    this.index = index;
    const none = this.sought.value ? t("No results") : "";
    this.count.textContent = matches.length > 0 ? t("%d of %d", index + 1, matches.length) : none;
    const marks = matches
      .slice(Math.max(0, index - markedAround), index + markedAround)
      .map((one) => Decoration.inline(one.from, one.to, { class: one === matches[index] ? "found current" : "found" }));
    view.dispatch(view.state.tr.setMeta(key, DecorationSet.create(view.state.doc, marks)));
    if (scroll) view.dom.querySelector(".found.current")?.scrollIntoView({ block: "nearest" });
  }

  private replaceOne(): void {
    const match = this.current();
    if (!match) return;
    act(this.editor, (tr) => replaceMatch(tr, match, this.replacement.value), false);
    this.place = match.from + this.replacement.value.length;
    this.search(true);
  }

  private replaceAll(): void {
    if (!this.current()) return;
    const matches = this.matches.toReversed();
    if (matches.length > mostReplaced) {
      notify(t("At most %d matches can be replaced at once, and there are %d.", mostReplaced, matches.length));
      return;
    }
    const replace = (tr: Transaction) => {
      for (const match of matches) replaceMatch(tr, match, this.replacement.value);
    };
    act(this.editor, replace, false);
    this.search(false);
    clearTimeout(this.timer);
    this.count.textContent = t("%d replaced", matches.length);
  }
}
