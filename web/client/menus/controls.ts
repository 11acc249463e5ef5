import { element } from "../editor/element";

const isApple = /Mac|iP(hone|ad)/.test(navigator.platform);

/** A key as a keymap names it ("Mod-Shift-s"), as this keyboard labels it. */
export function keyLabel(key: string): string {
  const names: Record<string, string> = isApple ? { Mod: "⌘", Alt: "⌥", Shift: "⇧" } : { Mod: "Ctrl" };
  const parts = key.replace("ArrowUp", "↑").replace("ArrowDown", "↓").split("-");
  return parts.map((part) => names[part] ?? (part.length === 1 ? part.toUpperCase() : part)).join(isApple ? "" : "+");
}

/** Whether Ctrl is held, or on Apple's keyboards Command. */
export const withMod = (event: KeyboardEvent | MouseEvent): boolean => (isApple ? event.metaKey : event.ctrlKey);

export function icon(name: string): HTMLElement {
  return element("span", { class: `icon icon-${name}`, "aria-hidden": "true" });
}

export function iconButton(name: string, label: string, press: () => void, key?: string): HTMLButtonElement {
  const title = key ? `${label} (${keyLabel(key)})` : label;
  const button = element("button", { type: "button", class: "icon-button", "aria-label": label, title }, icon(name));
  button.onclick = press;
  return button;
}

export function textField(label: string, placeholder = label): HTMLInputElement {
  return element("input", {
    class: "field",
    "aria-label": label,
    placeholder,
    autocomplete: "off",
    spellcheck: "false",
  });
}
