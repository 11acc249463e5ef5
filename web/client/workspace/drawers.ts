// On a narrow screen the sidebar and the panel slide over the page.
import { focusPart } from "./focus";
import { closest } from "./screen";

const { dataset } = document.body;

document.addEventListener("click", (event) => {
  const name = closest(event, "button[data-drawer]")?.dataset.drawer;
  const drawer = name && dataset.drawer !== name && document.getElementById(name);
  if (drawer) {
    dataset.drawer = name;
    focusPart(drawer);
  } else if (name) close();
  else if (event.target === document.body || closest(event, "#main")) delete dataset.drawer;
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.defaultPrevented || !dataset.drawer) return;
  if (!document.querySelector("dialog[open], :popover-open")) close();
});

function close(): void {
  document.querySelector<HTMLElement>(`#main button[data-drawer="${dataset.drawer}"]`)?.focus();
  delete dataset.drawer;
}
