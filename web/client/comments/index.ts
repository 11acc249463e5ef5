// Ties comments to the screen: navigation, clicks and keys.
import type { Editor } from "@tiptap/core";
import { element } from "../editor/element";
import { openPanel } from "../menus/floating";
import { t } from "../words";
import { focusPart } from "../workspace/focus";
import { afterSwap, announce, closest, openPage } from "../workspace/screen";
import "./anchors";
import { beginThread, mayComment } from "./begin";
import "./box";
import { threadsAt } from "./marks";
import {
  closeDraft,
  currentThread,
  isDrafting,
  isPanelInView,
  makeCurrent,
  openEditor,
  panelTab,
  refresh,
  setLimit,
  showPanel,
} from "./panel";
import { attachReader, bubbleButton } from "./reader";

function openThread(thread: string, replies = false): void {
  showPanel();
  makeCurrent(thread, { replies });
}

function clickInPage(editor: Editor, { clientX: left, clientY: top, target }: MouseEvent): void {
  const marked = target instanceof Element && target.closest(".commented, .commented-block");
  const pos = marked && getSelection()?.isCollapsed && editor.view.posAtCoords({ left, top })?.pos;
  const threads = typeof pos === "number" ? threadsAt(editor.state, pos) : [];
  // Where threads overlap, each click leads to the next.
  const thread = threads[(threads.indexOf(currentThread()) + 1) % threads.length];
  if (!thread || !marked) {
    if (currentThread()) makeCurrent("");
  } else if (isPanelInView() || !editor.isEditable) {
    // The click must first have closed any drawer.
    setTimeout(() => openThread(thread));
  } else {
    // A drawer would cover the words that its owner may have wanted to edit.
    const button = bubbleButton("message-square", t("Show the comment"), () => {
      bubble.close();
      openThread(thread);
    });
    const { doc } = editor.state;
    const anchor = () => (editor.state.doc === doc ? new DOMRect(left, top, 0, 16) : null);
    const bubble = openPanel(editor, element("div", { class: "toolbar bubble" }, button), { anchor });
  }
}

let shownPage: string | undefined;

function arriveAtView(): void {
  const page = document.querySelector<HTMLInputElement>("#current-page")?.value;
  const linked = new URLSearchParams(location.search).get("thread");
  if (page !== shownPage) {
    closeDraft();
    setLimit("");
    document.getElementById("threads")?.replaceChildren();
    for (const count of document.querySelectorAll("[data-thread-count]")) count.textContent = "";
  }
  if (linked && openPage()) showPanel();
  makeCurrent(linked ?? (page === shownPage ? currentThread() : ""), { reveals: true });
  shownPage = page;
}

document.addEventListener("stet:navigated", arriveAtView);
document.addEventListener("DOMContentLoaded", () => setTimeout(arriveAtView));
for (const name of ["stet:comments", "stet:review"]) document.addEventListener(name, refresh);

document.addEventListener("stet:ready", () => {
  const editor = openEditor();
  if (!editor) return;
  editor.view.dom.addEventListener("click", (event) => clickInPage(editor, event));
  if (!editor.isEditable && mayComment()) attachReader(editor);
});

const actions: Record<string, (button: HTMLButtonElement) => void> = {
  show: () =>
    setTimeout(() => {
      showPanel();
      focusPart(document.getElementById("comments") as HTMLElement);
    }),
  new: () => void beginThread(openEditor()?.state.selection.empty ? "page" : "comment"),
  chat: () => panelTab("assistant")?.click(),
  more: (button) => {
    setLimit(button.value);
    refresh();
  },
};

document.addEventListener("click", (event) => {
  const button = closest<HTMLButtonElement>(event, "[data-comments]");
  if (button) actions[button.dataset.comments ?? ""]?.(button);
  const thread = closest(event, "#threads .thread")?.dataset.thread;
  const isOwnControl = closest(event, "a, form, [hx-post], [hx-get]:not(#threads)");
  if (!thread || isOwnControl || (thread === currentThread() && !closest(event, ".quote"))) return;
  makeCurrent(thread, { reveals: true, replies: button?.dataset.comments === "reply" });
});

document.addEventListener("change", (event) => closest(event, "#threads [name=status]") && makeCurrent(""));

function focusField(within: HTMLElement): void {
  const field = within.querySelector("textarea");
  field?.focus();
  if (field?.name === "content") field.select();
  else field?.setSelectionRange(field.value.length, field.value.length);
}

afterSwap("new-thread", (form) => {
  if (currentThread()) makeCurrent("");
  focusField(form);
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.target instanceof HTMLElement && ctx.target.matches(".rewording")) focusField(ctx.target);
});

/** Closes the form that an event came from. From a new comment or a reply, the focus goes back to the page. */
function leaveForm(event: Event): void {
  const editing = closest(event, ".rewording");
  editing?.parentElement?.querySelector<HTMLElement>("button")?.focus();
  editing?.replaceChildren();
  const isNew = closest(event, "#new-thread");
  if (isNew) closeDraft();
  const editor = openEditor();
  if (editing || !editor || (event.type === "stet:posted" && (!isNew || document.body.dataset.drawer))) return;
  delete document.body.dataset.drawer;
  if (event.type === "stet:posted") editor.commands.setTextSelection(editor.state.selection.to);
  editor.view.dom.focus({ preventScroll: true });
  editor.view.focus();
}

document.addEventListener("stet:dismissed", leaveForm);
document.addEventListener("stet:posted", (event) => {
  const startsRun = closest(event, "[data-comments=ask], #new-thread");
  leaveForm(event);
  makeCurrent((event as CustomEvent<{ thread: string }>).detail.thread);
  if (startsRun) announce("stet:review");
});

document.addEventListener("keydown", (event) => {
  const kind = ({ KeyM: "comment", KeyS: "suggest" } as const)[event.code as "KeyM" | "KeyS"];
  const editor = openEditor();
  const isShortcut = (event.ctrlKey || event.metaKey) && event.altKey && !event.getModifierState("AltGraph");
  if (!kind || !editor || !isShortcut) return;
  event.preventDefault();
  const { selection } = editor.state;
  const [thread] =
    kind === "comment" && selection.empty && !isDrafting() ? threadsAt(editor.state, selection.from) : [];
  if (thread) openThread(thread, true);
  else void beginThread(kind);
});
