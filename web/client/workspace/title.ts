import { focusEdge } from "../editor/edges";
import { Shelf } from "../sync/shelf";
import { afterSwap, announce, isComposing, openPage } from "./screen";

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

/** Titles that the server has not answered yet, by page. Like the text, they outlive an outage and a reload. */
const unsent = new Shelf<string>(localStorage, `stet:title:${document.body.dataset.member}:`);
const pageOf = (field: Element) => field.closest("article")?.querySelector("stet-page")?.dataset.page ?? "";

document.addEventListener("input", (event) => {
  const field = titleField();
  if (!field || event.target !== field) return;
  for (const { index } of field.value.matchAll(/\n/g)) field.setRangeText(" ", index, index + 1);
  unsent.put(pageOf(field), field.value);
});

/** Whether the tree was asked for before the last title was answered, and so may still have the one before. */
let treeIsBehind = false;
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.id === "navigation") treeIsBehind = false;
});

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  const { sourceElement: field, request, response } = ctx;
  if (field.id !== "title" || !response || response.status === 401 || response.status >= 500) return;
  treeIsBehind = true;
  if (unsent.get(pageOf(field)) === (request.body as FormData).get("title")) unsent.remove(pageOf(field));
});

function sendAgain(): void {
  const field = titleField();
  const title = field && unsent.get(pageOf(field));
  if (!field || title === null) return;
  if (field.value !== title) field.value = title;
  announce("change", field);
}

document.addEventListener("htmx:after:init", (event) => event.target === titleField() && queueMicrotask(sendAgain));

let wasCut = false;
document.addEventListener("stet:status", ({ detail: { state } }) => {
  if (state === "saved" && wasCut) sendAgain();
  if (state !== "saving") wasCut = state !== "saved";
});

// Going back takes the field away without the change that sends it.
document.addEventListener("htmx:before:history:restore", () => titleField()?.blur());

// The tree is fetched again whenever any page is renamed or deleted, and says how the open one stands.
afterSwap("navigation", () => {
  const shown = document.querySelector<HTMLInputElement>("#shown-page");
  const field = titleField();
  if (!shown || !field || shown.value !== openPage()?.dataset.page) return;
  const { title = "", icon = "", trashed } = shown.dataset;
  if (document.activeElement !== field && unsent.get(shown.value) === null && !treeIsBehind) field.value = title;
  const name = title || field.placeholder;
  const tab = document.querySelector("#tabs [aria-current]");
  if (tab) Object.assign(tab, { textContent: name, title });
  tab?.setAttribute("data-icon", icon);
  document.title = `${name} · Stet`;
  field.closest("article")?.toggleAttribute("data-trashed", trashed !== undefined);
});
