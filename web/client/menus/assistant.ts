import type { Editor } from "@tiptap/core";
import { element } from "../editor/element";
import { icon } from "./controls";
import { atSelection } from "./floating";
import { type Entry, matching, openPicker } from "./list";

const ask = (request?: string) => document.querySelector("stet-composer")?.ask(request);

const actions: Entry[] = [
  ["Polish the wording", "润色"],
  ["Shorten", "缩写"],
  ["Expand", "扩写"],
  ["Fix spelling and grammar", "纠错"],
  ["Translate into English", "翻译成英文"],
  ["Translate into Chinese", "翻译成中文"],
  ["Continue writing", "续写"],
].map(([label = "", ...aliases]) => ({ label, aliases, run: () => ask(label) }));

/** What is typed is an instruction of its own, offered after the actions that it finds. */
function entries(query: string): Entry[] {
  const own = query.trim() ? [{ label: query, icon: "sparkles", run: () => ask(query) }] : [];
  return [...matching(actions, query), ...own];
}

/** The toolbar's button that sends the selection to the assistant. */
export function askButton(editor: Editor): HTMLElement {
  const attributes = { type: "button", class: "kind ask", "aria-label": "Ask", "aria-haspopup": "listbox" };
  const button = element("button", attributes, icon("sparkles"), element("span", {}, "Ask"));
  button.onclick = () =>
    openPicker(editor, {
      anchor: () => (editor.state.selection.empty ? null : atSelection(editor)()),
      label: "Ask the assistant",
      placeholder: "Choose, or say what to do",
      entries,
    });
  return button;
}
