import type { Editor } from "@tiptap/core";
import { element } from "../editor/element";
import { t } from "../words";
import { icon } from "./controls";
import { atSelection } from "./floating";
import { type Entry, matching, openPicker } from "./list";

const ask = (request?: string) => document.querySelector("stet-composer")?.ask(request);

const actions: Entry[] = [
  [t("Polish the wording"), "润色"],
  [t("Shorten"), "缩写"],
  [t("Expand"), "扩写"],
  [t("Fix spelling and grammar"), "纠错"],
  [t("Translate into English"), "翻译成英文"],
  [t("Translate into Chinese"), "翻译成中文"],
  [t("Continue writing"), "续写"],
].map(([label = "", ...aliases]) => ({ label, aliases, run: () => ask(label) }));

/** What is typed is an instruction of its own, offered after the actions that it finds. */
function entries(query: string): Entry[] {
  const own = query.trim() ? [{ label: query, icon: "sparkles", run: () => ask(query) }] : [];
  return [...matching(actions, query), ...own];
}

/** The toolbar's button that sends the selection to the assistant. */
export function askButton(editor: Editor): HTMLElement {
  const attributes = { type: "button", class: "kind ask", "aria-label": t("Ask"), "aria-haspopup": "listbox" };
  const button = element("button", attributes, icon("sparkles"), element("span", {}, t("Ask")));
  button.onclick = () =>
    openPicker(editor, {
      anchor: () => (editor.state.selection.empty ? null : atSelection(editor)()),
      label: t("Ask the assistant"),
      placeholder: t("Choose, or say what to do"),
      entries,
    });
  return button;
}
