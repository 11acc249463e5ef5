import type { PageElement } from "../editor/page";

export const openPage = (): PageElement | null => document.querySelector("stet-page");

export function announce(name: string, on: EventTarget | null = document): void {
  on?.dispatchEvent(new CustomEvent(name, { bubbles: true }));
}

/** Calls back whenever htmx has put new content into the element with that id. */
export function afterSwap(id: string, callback: (target: HTMLElement) => void): void {
  document.addEventListener("htmx:after:swap", (event) => {
    const { target } = event.detail.ctx;
    const element = typeof target === "string" ? document.querySelector(target) : target;
    if (element instanceof HTMLElement && element.id === id) callback(element);
  });
}

export function closest<Found extends HTMLElement = HTMLElement>(event: Event, selector: string): Found | null {
  return event.target instanceof Element ? event.target.closest<Found>(selector) : null;
}

/** Safari sends the Enter that confirms a composition after the composition has ended, with this key code. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

/** Whether a key belongs to a field or a dialog, and so is no shortcut of the screen. */
export const isTyping = (event: KeyboardEvent): boolean =>
  closest(event, "textarea, select, input:not([type=radio], [type=checkbox]), [contenteditable=true], dialog") !== null;
