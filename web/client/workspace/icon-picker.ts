// Choosing a page's emoji, by its English or Chinese name.
import htmx from "htmx.org";
import { element } from "../editor/element";
import { iconButton, textField } from "../menus/controls";
import { t } from "../words";
import { closest, isComposing } from "./screen";

type Emoji = [emoji: string, group: number, english: string, chinese: string, keywords: string];

/** By the number that Unicode gives each group. */
const groups: Record<number, string> = {
  0: t("Faces"),
  1: t("People and hands"),
  3: t("Nature"),
  4: t("Food and drink"),
  5: t("Places"),
  6: t("Activities"),
  7: t("Objects"),
  8: t("Symbols"),
  9: t("Flags"),
};

const suggested = "📘📝📋📌📁📚🗂🗓📊📈🎯🚀💡✅⭐🔥🚨🔒🔧⚙🧪🐛💻🌐🏠🏢👥💬📣🎨💰🧭🌱";

let emojis: Emoji[] | undefined;

async function load(): Promise<Emoji[]> {
  emojis ??= await (await fetch(new URL("emoji.json", import.meta.url))).json();
  return emojis ?? [];
}

function grid(title: string, some: Emoji[]): HTMLElement[] {
  const inChinese = document.documentElement.lang.startsWith("zh");
  const buttons = some.map(([emoji, , english, chinese]) => {
    const name = inChinese ? chinese : english;
    return element("button", { type: "button", value: emoji, title: name, "aria-label": name, tabindex: "-1" }, emoji);
  });
  return some.length === 0 ? [] : [element("section", {}, element("h3", {}, title), element("div", {}, ...buttons))];
}

function listing(all: Emoji[], typed: string): HTMLElement[] {
  if (!typed) {
    const first = [...suggested].flatMap((sign) => all.filter(([emoji]) => emoji.replace("\uFE0F", "") === sign));
    const rest = Object.entries(groups).flatMap(([group, name]) =>
      grid(
        name,
        all.filter(([, own]) => own === Number(group)),
      ),
    );
    return [...grid(t("Suggested for pages"), first), ...rest];
  }
  // Any emoji can be typed or pasted, also one that the list lacks.
  if (/\p{Extended_Pictographic}|\p{Regional_Indicator}/u.test(typed))
    return grid(t("Results"), [[typed, 0, typed, typed, ""]]);
  const words = typed.toLowerCase().split(/\s+/);
  const named = ([, , english, chinese]: Emoji) =>
    Number(!english.startsWith(typed.toLowerCase()) && !chinese.includes(typed));
  const found = all.filter((emoji) => words.every((word) => emoji.slice(2).join(" ").toLowerCase().includes(word)));
  return grid(
    t("Results"),
    found.sort((a, b) => named(a) - named(b)),
  );
}

/** The arrow keys go through the grids, and up from the first row back to the field. */
function neighbour(buttons: HTMLElement[], from: HTMLElement, key: string): HTMLElement | undefined {
  const at = buttons.indexOf(from);
  if (key === "ArrowLeft" || key === "ArrowRight") return buttons[at + (key === "ArrowLeft" ? -1 : 1)] ?? from;
  const inColumn = (button: HTMLElement) => button.offsetLeft === from.offsetLeft;
  return key === "ArrowDown" ? (buttons.slice(at + 1).find(inColumn) ?? from) : buttons.slice(0, at).findLast(inColumn);
}

function openPicker(address: string): void {
  const choose = (icon: string) => {
    dialog.close();
    void htmx.ajax("POST", address, { source: "#tree-heading", swap: "none", values: { icon } });
  };
  const field = textField(t("Find an emoji"));
  const list = element("div", { class: "emojis", tabindex: "0", role: "group", "aria-label": t("Emoji") });
  const status = element("p", { role: "status" });
  const remove = element("button", { type: "button", class: "button" }, t("Remove icon"));
  const header = element(
    "header",
    {},
    field,
    remove,
    iconButton("x", t("Close"), () => dialog.close()),
  );
  const dialog = element("dialog", { class: "icon-picker", "aria-label": t("Change icon") }, header, status, list);
  const buttons = () => [...list.querySelectorAll("button")];

  async function refresh(): Promise<void> {
    const all = await load().catch(() => undefined);
    list.replaceChildren(...listing(all ?? [], field.value.trim()));
    list.scrollTop = 0;
    const ifNone = all ? t("No emoji has that name. You can also paste one.") : t("The server cannot be reached.");
    status.textContent = list.childElementCount > 0 ? "" : ifNone;
  }
  field.oninput = refresh;
  remove.onclick = () => choose("");
  dialog.onclick = (event) => {
    const button = closest<HTMLButtonElement>(event, ".emojis button");
    if (button) choose(button.value);
    else if (event.target === dialog) dialog.close();
  };
  dialog.onkeydown = (event) => {
    const from = closest(event, ".emojis button");
    if (isComposing(event)) return;
    if (from && event.key.startsWith("Arrow")) (neighbour(buttons(), from, event.key) ?? field).focus();
    else if (!from && event.key === "ArrowDown") buttons()[0]?.focus();
    else if (event.target === field && event.key === "Enter") void refresh().then(() => buttons()[0]?.click());
    else return;
    event.preventDefault();
  };
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  void refresh();
}

document.addEventListener("click", (event) => {
  const address = closest(event, "[data-picks-icon]")?.dataset.picksIcon;
  if (address) openPicker(address);
});
