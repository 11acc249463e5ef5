import type { Editor } from "@tiptap/core";
import { element } from "../editor/element";
import { inEnglish, t } from "../words";
import { isComposing } from "../workspace/screen";
import { icon, textField } from "./controls";
import { type Anchor, openPanel, type Panel } from "./floating";

export interface Entry {
  label: string;
  /** Other names that find it, such as its Chinese name and that name's pinyin, a space between syllables. */
  aliases?: string[];
  icon?: string;
  /** Shown in place of the icon. */
  emoji?: string;
  /** Shown in place of the label. */
  content?: HTMLElement;
  /** Shown at the right: a shortcut, or where a page is. */
  hint?: string;
  /** Neighbours of one group stand under its name. */
  group?: string;
  checked?: boolean;
  /** Leaves a picker open, and has it list its entries again. */
  keepsOpen?: boolean;
  run(): void;
}

/** An entry whose other names are given with commas between them. */
export function entry(label: string, icon: string, aliases: string, run: () => void, hint?: string): Entry {
  return { label, icon, aliases: aliases.split(", "), hint, run };
}

export const under = (group: string, entries: Entry[]): Entry[] => entries.map((one) => ({ ...one, group }));

export type Entries = Entry[] | Promise<Entry[]>;

// An input method shows the pinyin being composed with spaces or apostrophes between its syllables.
const squeezed = (text: string) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s'’-]/g, "");

function rank(name: string, query: string): number {
  const whole = squeezed(name);
  const words = name.toLowerCase().split(" ");
  const initials = words.map((word) => word[0]).join("");
  if (whole === query) return 0;
  if (whole.startsWith(query)) return 1;
  if (initials.startsWith(query)) return 2;
  const within = words.some((_, i) => squeezed(words.slice(i).join("")).startsWith(query));
  return within || (/\P{ASCII}/u.test(query) && whole.includes(query)) ? 3 : Number.POSITIVE_INFINITY;
}

/** The entries that a query finds, by a name, a word of one or its initials, the best first. */
export function matching(entries: Entry[], typed: string): Entry[] {
  const query = squeezed(typed);
  if (!query) return entries;
  const best = ({ label, aliases = [] }: Entry) =>
    Math.min(...[label, inEnglish(label), ...aliases].map((name) => rank(name, query)));
  return entries
    .filter((entry) => Number.isFinite(best(entry)))
    .sort((a, b) => best(a) - best(b))
    .map((entry) => ({ ...entry, group: undefined }));
}

let lists = 0;

/** A listbox that is worked from `owner`, which keeps the focus: the editor, or a field. */
export class List {
  readonly element: HTMLElement;
  entries: Entry[] = [];
  private readonly box: HTMLElement;
  private readonly status = element("p", { role: "status" });
  private options: HTMLElement[] = [];
  private active = 0;
  private loading?: Promise<void>;

  constructor(
    private readonly owner: HTMLElement,
    label: string,
    private readonly choose: (entry: Entry) => void,
  ) {
    this.box = element("div", { role: "listbox", id: `list-${++lists}`, "aria-label": label, tabindex: "-1" });
    this.element = element("div", { class: "choices" }, this.box, this.status);
    owner.setAttribute("aria-controls", this.box.id);
    owner.setAttribute("aria-autocomplete", "list");
  }

  /** Of several calls that wait for the server, the last one wins. */
  show(entries: Entries, ifNone = t("No results")): void {
    this.loading = undefined;
    if (Array.isArray(entries)) {
      this.draw(entries, ifNone);
      return;
    }
    if (this.entries.length === 0) this.status.textContent ||= t("Searching…");
    const settle = (found: Entry[], message: string) => {
      if (this.loading === loading) this.show(found, message);
    };
    const loading: Promise<void> = entries.then(
      (found) => settle(found, ifNone),
      (error: Error) => settle([], error.message),
    );
    this.loading = loading;
  }

  /** Says whether the key was the list's. No key is during a composition. */
  handleKey(event: KeyboardEvent): boolean {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    if (isComposing(event) || ctrlKey || metaKey || altKey || shiftKey) return false;
    if (this.entries.length === 0 && !this.loading) return false;
    if (key === "ArrowDown" || key === "ArrowUp") {
      const count = this.entries.length || 1;
      this.activate((this.active + count + (key === "ArrowDown" ? 1 : -1)) % count);
      this.options[this.active]?.scrollIntoView({ block: "nearest" });
    } else if (key === "Enter" || key === "Tab") {
      void this.chooseActive();
    } else {
      return false;
    }
    event.preventDefault();
    return true;
  }

  destroy(): void {
    this.loading = undefined;
    this.entries = [];
    for (const name of ["controls", "autocomplete", "activedescendant"]) this.owner.removeAttribute(`aria-${name}`);
  }

  // A quick Enter means the best answer to what is typed now, not one left from the keystroke before.
  private async chooseActive(): Promise<void> {
    while (this.loading) await this.loading;
    const entry = this.entries[this.active];
    if (entry) this.choose(entry);
  }

  private draw(entries: Entry[], ifNone: string): void {
    this.entries = entries;
    this.options = entries.map((entry, i) => this.option(entry, i));
    this.box.replaceChildren(...this.options);
    this.box.hidden = entries.length === 0;
    this.box.scrollTop = 0;
    this.status.textContent = entries.length === 0 ? ifNone : "";
    this.activate(0);
  }

  private option(entry: Entry, index: number): HTMLElement {
    const option = element("div", { role: "option", class: "row", id: `${this.box.id}-${index}` });
    if (entry.emoji) option.append(element("span", { class: "emoji", "data-icon": entry.emoji }));
    else if (entry.icon) option.append(icon(entry.icon));
    option.append(entry.content ?? element("span", { class: "clipped" }, entry.label));
    if (entry.hint) option.append(element("small", { class: "clipped" }, entry.hint));
    if (entry.checked !== undefined) option.ariaChecked = String(entry.checked);
    if (entry.group !== this.entries[index - 1]?.group) option.dataset.group = entry.group ?? "";
    option.ariaLabel = entry.label;
    option.ariaDescription = entry.hint ?? null;
    option.onmousemove = () => this.activate(index);
    option.onclick = () => this.choose(entry);
    return option;
  }

  private activate(index: number): void {
    this.options[this.active]?.removeAttribute("aria-selected");
    this.active = index;
    this.options[index]?.setAttribute("aria-selected", "true");
    this.owner.setAttribute("aria-activedescendant", this.options[index]?.id ?? "");
  }
}

export interface PickerOptions {
  anchor: Anchor;
  label: string;
  placeholder?: string;
  /** What the field holds at first. */
  value?: string;
  /** Shown while there are no entries. */
  ifNone?: string;
  /** May throw, or reject, with a message to show. */
  entries(query: string): Entries;
  onClose?(): void;
}

/** Opens a list under a search field. An entry runs once the panel has closed and the editor has the focus. */
export function openPicker(editor: Editor, options: PickerOptions): Panel {
  const field = textField(options.label, options.placeholder);
  Object.assign(field, { role: "combobox", ariaExpanded: "true", value: options.value ?? "" });
  const list = new List(field, options.label, (entry) => {
    if (!entry.keepsOpen) panel.close();
    entry.run();
    if (!entry.keepsOpen) return;
    field.value = "";
    refresh();
  });
  function refresh(): void {
    try {
      list.show(options.entries(field.value.trim()), options.ifNone);
    } catch (error) {
      list.show([], (error as Error).message);
    }
  }
  field.oninput = refresh;
  field.onkeydown = (event) => void list.handleKey(event);
  refresh();
  const panel = openPanel(editor, element("div", { class: "picker" }, field, list.element), options);
  panel.signal.addEventListener("abort", () => list.destroy());
  field.focus({ preventScroll: true });
  field.select();
  return panel;
}
