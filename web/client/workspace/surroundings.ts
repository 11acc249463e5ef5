// What stands below a page's text.
import { focusEdge } from "../editor/edges";
import { announce, closest, openPage } from "./screen";

let pending: number | undefined;

// An edit changes the page's byline, and may have changed its tags.
document.addEventListener("stet:commit", () => {
  clearTimeout(pending);
  pending = window.setTimeout(() => announce("stet:edited", document.getElementById("page-foot")), 3000);
});

document.addEventListener("mousedown", (event) => {
  const page = openPage();
  const onBlank = event.target === page?.parentElement || event.target === document.getElementById("page-foot");
  if (!page?.editor.isEditable || !onBlank || event.button !== 0 || event.shiftKey) return;
  if (event.clientY < page.getBoundingClientRect().bottom) return;
  event.preventDefault();
  focusEdge(page.editor, "end");
});

// A template takes the place of a blank page, so it must not be on offer once anything has been typed.
function withdrawTemplates(): void {
  if (document.getElementById("starters")) document.getElementById("page-foot")?.classList.add("begun");
}
document.addEventListener("input", (event) => closest(event, "#title, stet-page") && withdrawTemplates());
document.addEventListener("stet:status", ({ detail }) => detail.state === "saving" && withdrawTemplates());

// The server's day may not be the reader's.
document.addEventListener("htmx:config:request", (event) => {
  if (!closest(event, "[data-dated]")) return;
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  (event.detail.ctx.request.body as FormData).set("today", local.toISOString().slice(0, 10));
});
