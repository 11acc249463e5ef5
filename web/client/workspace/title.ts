import { focusEdge } from "../editor/edges";
import { afterSwap, isComposing, openPage } from "./screen";

const titleField = () => document.querySelector<HTMLTextAreaElement>("#title");

document.addEventListener("keydown", (event) => {
  const field = titleField();
  if (!field || event.target !== field || isComposing(event)) return;
  const atEnd = field.selectionStart === field.value.length;
  if (event.key !== "Enter" && !(event.key === "ArrowDown" && atEnd)) return;
  event.preventDefault();
  const page = openPage();
  if (page) focusEdge(page.editor, "start");
});

// The tree is fetched again whenever any page is renamed or deleted, and says how the open one stands.
afterSwap("navigation", () => {
  const shown = document.querySelector<HTMLInputElement>("#shown-page");
  const field = titleField();
  if (!shown || !field || shown.value !== openPage()?.dataset.page) return;
  const { title = "", icon = "", trashed } = shown.dataset;
  if (document.activeElement !== field && !field.classList.contains("htmx-request")) field.value = title;
  const name = title || field.placeholder;
  const tab = document.querySelector("#tabs [aria-current]");
  if (tab) Object.assign(tab, { textContent: name, title });
  tab?.setAttribute("data-icon", icon);
  document.title = `${name} · Stet`;
  field.closest("article")?.toggleAttribute("data-trashed", trashed !== undefined);
});
