import { element } from "./element";

const alerts = element("div", { class: "save-alerts" });

/** A card about typing that is not safe yet. */
export function alertCard(title: string, message: string, ...rest: HTMLElement[]): HTMLElement {
  const words = [element("strong", {}, title), element("p", {}, message)];
  return element("div", { class: "save-alert", role: "alert" }, ...words, ...rest);
}

/** Shows a card until it is removed, whichever page is opened meanwhile. */
export function showAlert(card: HTMLElement): void {
  if (!alerts.isConnected) document.body.append(alerts);
  if (!card.isConnected) alerts.append(card);
}
