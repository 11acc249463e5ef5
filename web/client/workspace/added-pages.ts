import { element } from "../editor/element";
import { icon } from "../menus/controls";
import { List } from "../menus/list";
import { type FoundPage, pageEntries } from "../menus/pages";
import { t } from "../words";

// An @ inside a word, as in an address, asks for nothing.
const asking = /(?<![\w.])[@＠]([^\s@＠]{0,40})$/;

/** The pages that go with the next message. Typing @ in the message offers them. */
export class AddedPages {
  private list?: List;

  constructor(
    private readonly field: HTMLTextAreaElement,
    private readonly chips: HTMLElement,
  ) {
    field.addEventListener("input", () => this.offer());
    field.addEventListener("blur", () => this.close());
  }

  /** Says whether the key was the list's. */
  handleKey(event: KeyboardEvent): boolean {
    if (event.key === "Escape") this.close();
    return this.list?.handleKey(event) ?? false;
  }

  clear(): void {
    this.chips.replaceChildren();
  }

  private offer(): void {
    const typed = asking.exec(this.field.value.slice(0, this.field.selectionStart));
    if (!typed) {
      this.close();
      return;
    }
    if (!this.list) {
      this.list = new List(this.field, t("Add a page"), (entry) => entry.run());
      this.list.element.onmousedown = (event) => event.preventDefault();
      this.chips.before(this.list.element);
    }
    const entries = pageEntries(typed[1] ?? "", (page) => this.add(page, typed.index));
    this.list.show(entries, t("No page has that title"));
  }

  private add(page: FoundPage, from: number): void {
    this.field.setRangeText(`“${page.title}” `, from, this.field.selectionStart, "end");
    this.close();
    if (this.chips.querySelector(`[value="${page.id}"]`)) return;
    const chip = element(
      "button",
      { type: "button", class: "chip", "aria-label": t("Remove %s", page.title) },
      element("input", { type: "hidden", name: "added", value: page.id }),
      icon("file"),
      element("span", { class: "clipped" }, page.title),
      "✕",
    );
    chip.onclick = () => chip.remove();
    this.chips.append(chip);
  }

  private close(): void {
    this.list?.destroy();
    this.list?.element.remove();
    this.list = undefined;
  }
}
