import { type Entries, List } from "../menus/list";

// An @ inside a word, as in an address, asks for nothing.
const asking = /(?<![\w.])[@＠]([^\s@＠]{0,40})$/;

export interface Offer {
  label: string;
  ifNone: string;
  /** An entry calls `put` with the text that takes the place of what was typed. */
  entries(query: string, put: (text: string) => void): Entries;
  place(list: HTMLElement): void;
}

/** The list that typing @ in a text field opens. */
export class AtList {
  private list?: List;

  constructor(
    private readonly field: HTMLTextAreaElement,
    private readonly offer: Offer,
  ) {
    field.addEventListener("input", () => this.update());
    field.addEventListener("blur", () => this.close());
  }

  /** Says whether the key was the list's. */
  handleKey(event: KeyboardEvent): boolean {
    if (event.key !== "Escape" || !this.list) return this.list?.handleKey(event) ?? false;
    event.preventDefault();
    this.close();
    return true;
  }

  private update(): void {
    const { field, offer } = this;
    const typed = asking.exec(field.value.slice(0, field.selectionStart));
    if (!typed) {
      this.close();
      return;
    }
    if (!this.list) {
      this.list = new List(field, offer.label, (entry) => entry.run());
      this.list.element.onmousedown = (event) => event.preventDefault();
      offer.place(this.list.element);
    }
    const put = (text: string) => {
      field.setRangeText(`${text} `, typed.index, field.selectionStart, "end");
      field.dispatchEvent(new Event("input", { bubbles: true }));
    };
    this.list.show(offer.entries(typed[1] ?? "", put), offer.ifNone);
  }

  close(): void {
    this.list?.destroy();
    this.list?.element.remove();
    this.list = undefined;
  }
}
