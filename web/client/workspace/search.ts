import { element } from "../editor/element";
import { icon, keyLabel, withMod } from "../menus/controls";
import { List } from "../menus/list";
import { t } from "../words";
import { closest, isComposing } from "./screen";
import { searchEntries } from "./search-entries";

const searchLink = () => document.querySelector<HTMLAnchorElement>("#search-link");

function openSearch(link: HTMLAnchorElement): void {
  const label = t("Search, or run a command");
  const field = element("input", {
    role: "combobox",
    "aria-expanded": "true",
    "aria-label": label,
    placeholder: label,
    maxlength: link.dataset.limit ?? "",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const list = new List(field, t("Results"), (entry) => {
    dialog.close();
    entry.run();
  });
  const cancel = element("button", { type: "button" }, t("Cancel"));
  const header = element("header", {}, icon("search"), field, cancel);
  const dialog = element("dialog", { class: "search-box", "aria-label": t("Search") }, header, list.element);

  function refresh(composing: boolean): void {
    // Half-typed pinyin finds nothing, which is no reason to empty the list.
    list.show(searchEntries(() => field.value.trim(), link.pathname, composing ? list.entries : undefined));
  }
  field.addEventListener("input", (event) => refresh((event as InputEvent).isComposing));
  field.addEventListener("compositionend", () => refresh(false));
  field.onkeydown = (event) => {
    if (event.key === "Escape" && isComposing(event)) event.preventDefault();
    else if (event.key !== "Tab") list.handleKey(event);
  };
  dialog.onclick = (event) => {
    if (event.target === dialog || event.target === cancel) dialog.close();
  };
  dialog.onclose = () => {
    list.destroy();
    dialog.remove();
  };
  document.body.append(dialog);
  dialog.showModal();
  refresh(false);
}

document.addEventListener("click", (event) => {
  const link = closest<HTMLAnchorElement>(event, "#search-link");
  if (!link || withMod(event)) return;
  event.preventDefault();
  openSearch(link);
});

document.addEventListener("keydown", (event) => {
  const link = searchLink();
  // The editor takes the key first, when it has text to link.
  if (!link || event.defaultPrevented || !withMod(event) || event.shiftKey || event.altKey) return;
  if (event.key.toLowerCase() !== "k") return;
  event.preventDefault();
  const open = document.querySelector<HTMLDialogElement>("dialog[open]");
  if (!open) openSearch(link);
  else if (open.matches(".search-box")) open.close();
});

searchLink()?.querySelector("kbd")?.replaceChildren(keyLabel("Mod-k"));
