import { afterSwap, openPage } from "../workspace/screen";
import { drawMarks, type Mark } from "./marks";
import { arrive, openEditor, pickCurrent, refresh } from "./panel";

interface Anchors {
  page: string;
  version: number;
  open: number;
  marks: Mark[];
}

/** How long edits must pause before the server is asked where the threads are now. Until then they move with the text. */
const settleMs = 600;
const workingMs = 1000;

let waiting: Anchors | null = null;
let timer: number | undefined;

function refreshIn(ms: number): void {
  clearTimeout(timer);
  timer = window.setTimeout(refresh, ms);
}

function draw(): void {
  const page = openPage();
  const editor = openEditor();
  // Replacing the text around a composition would end it.
  if (!waiting || !page || !editor || page.dataset.page !== waiting.page || editor.view.composing) return;
  const mapping = page.mappingFrom(waiting.version);
  if (!mapping) return;
  drawMarks(editor, waiting.marks, mapping);
  waiting = null;
  pickCurrent();
}

afterSwap("threads", (threads) => {
  waiting = JSON.parse(document.getElementById("anchors")?.dataset.anchors ?? "null");
  const count = waiting?.open ? String(waiting.open) : "";
  for (const place of document.querySelectorAll("[data-thread-count]")) place.textContent = count;
  draw();
  arrive();
  if (threads.querySelector("[data-working]")) refreshIn(workingMs);
});

document.addEventListener("compositionend", () => waiting && setTimeout(draw));
document.addEventListener("stet:commit", () => {
  if (waiting) setTimeout(draw);
  if (document.getElementById("anchors")?.hasAttribute("data-any")) refreshIn(settleMs);
});
