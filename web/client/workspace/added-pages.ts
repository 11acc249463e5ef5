import { element } from "../editor/element";
import { icon } from "../menus/controls";
import { type FoundPage, pageEntries } from "../menus/pages";
import { t } from "../words";
import { AtList } from "./at-list";

/** The pages that go with the next message. Typing @ in the message offers them. */
export class AddedPages extends AtList {
  constructor(
    field: HTMLTextAreaElement,
    private readonly chips: HTMLElement,
  ) {
    super(field, {
      label: t("Add a page"),
      ifNone: t("No page has that title"),
      place: (list) => chips.before(list),
      entries: (query, put) =>
        pageEntries(query, (page) => {
          put(`“${page.title}”`);
          addChip(chips, page);
        }),
    });
  }

  clear(): void {
    this.chips.replaceChildren();
  }
}

function addChip(chips: HTMLElement, page: FoundPage): void {
  if (chips.querySelector(`[value="${page.id}"]`)) return;
  const chip = element(
    "button",
    { type: "button", class: "chip", "aria-label": t("Remove %s", page.title) },
    element("input", { type: "hidden", name: "added", value: page.id }),
    icon("file"),
    element("span", { class: "clipped" }, page.title),
    "✕",
  );
  chip.onclick = () => chip.remove();
  chips.append(chip);
}
