// The side panel's tab of comments: which thread is current, and when the list is fetched again.
import type { Editor } from "@tiptap/core";
import { announce, openPage } from "../workspace/screen";
import { markOfThread, pick } from "./marks";

const field = (id: string) => document.getElementById(id) as HTMLInputElement | null;

export const panelTab = (name: string) =>
  document.querySelector<HTMLInputElement>(`#panel [name=panel][value=${name}]`);

export const isPanelInView = (): boolean => document.getElementById("panel")?.checkVisibility() ?? false;

export const refresh = (): void => announce("stet:threads", document.getElementById("threads"));

export const currentThread = (): string => field("current-thread")?.value ?? "";

export const isDrafting = (): boolean => document.querySelector("#new-thread > *") !== null;

export function openEditor(): Editor | undefined {
  const editor = openPage()?.editor;
  return editor?.isDestroyed ? undefined : editor;
}

export function showPanel(): void {
  panelTab("comments")?.click();
  if (!isPanelInView()) document.body.dataset.drawer = "panel";
}

export function setLimit(limit: string): void {
  const input = field("thread-limit");
  if (input) input.value = limit;
}

interface Arrival {
  /** Puts the caret in the thread's reply. */
  replies?: boolean;
  /** Scrolls the page to the thread's text. */
  reveals?: boolean;
}

/** What is to happen once the current thread has been drawn. */
let arrival: Arrival | undefined;

export function makeCurrent(thread: string, then: Arrival = {}): void {
  const input = field("current-thread");
  if (input) input.value = thread;
  arrival = thread ? then : undefined;
  pickCurrent();
  refresh();
}

export function pickCurrent(): void {
  const editor = openEditor();
  if (editor && !isDrafting()) pick(editor, markOfThread(editor.state, currentThread()));
}

export function arrive(): void {
  const card = document.querySelector<HTMLElement>("#threads .thread.current");
  if (!arrival || card?.dataset.thread !== currentThread()) return;
  card.scrollIntoView({ block: "nearest" });
  if (arrival.replies)
    (card.querySelector<HTMLElement>("[id^=reply] textarea") ?? card.querySelector("button"))?.focus();
  const editor = openEditor();
  const mark = editor && arrival.reveals && markOfThread(editor.state, currentThread());
  if (mark) {
    const node = mark.block ? editor.view.nodeDOM(mark.from) : editor.view.domAtPos(mark.from, 1).node;
    (node instanceof Element ? node : node?.parentElement)?.scrollIntoView({ block: "nearest" });
  }
  arrival = undefined;
}

/** Closes the form for a new comment. What was typed in it is offered again in the next. */
export function closeDraft(): void {
  document.getElementById("new-thread")?.replaceChildren();
  pickCurrent();
}
