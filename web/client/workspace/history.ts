import { afterSwap, announce } from "./screen";

const historyTab = () => document.querySelector<HTMLInputElement>("#panel [name=panel][value=history]");

function refresh(): void {
  if (historyTab()?.checked) announce("stet:history");
}

let pending: number | undefined;
document.addEventListener("stet:commit", () => {
  clearTimeout(pending);
  pending = window.setTimeout(refresh, 1000);
});
document.addEventListener("change", (event) => event.target === historyTab() && refresh());
document.addEventListener("DOMContentLoaded", () => setTimeout(refresh));

afterSwap("main", (main) => {
  const tab = historyTab();
  if (tab && main.querySelector("[data-shows-history]")) tab.checked = true;
  refresh();
});
