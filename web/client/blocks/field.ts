import { type Editor, posToDOMRect } from "@tiptap/core";
import type { Transaction } from "@tiptap/pm/state";
import { element } from "../editor/element";
import { textField } from "../menus/controls";
import { openPanel } from "../menus/floating";
import { t } from "../words";
import { isComposing } from "../workspace/screen";
import { hold, type Range } from "./held";

interface FieldOptions {
  label: string;
  placeholder: string;
  value: string;
  preview?(target: HTMLElement, value: string): void;
  /** Gets the range as it is by then. */
  save(tr: Transaction, range: Range, value: string): void;
}

/** Edits a line of text that belongs to a range. Enter or a click elsewhere keeps it, and only Escape drops it. */
export function editLine(editor: Editor, range: Range, options: FieldOptions): void {
  const { view } = editor;
  if (!view.editable) return;
  const held = hold(view, range);
  const field = textField(options.label, options.placeholder);
  const preview = element("div", { class: "line-preview" });
  const done = element("button", { type: "button", class: "button primary" }, t("Done"));
  let dropped = false;
  const panel = openPanel(editor, element("div", { class: "line-editor" }, field, done, preview), {
    anchor: () => posToDOMRect(view, held.range().from, held.range().to),
    onClose() {
      if (!view.dom.isConnected) return;
      const { tr } = view.state;
      if (!dropped) options.save(tr, held.range(), field.value.trim());
      view.dispatch(tr);
      held.release();
    },
  });
  const refresh = () => options.preview?.(preview, field.value);
  done.onclick = panel.close;
  field.oninput = refresh;
  field.onkeydown = (event) => {
    if (isComposing(event)) return;
    dropped = event.key === "Escape";
    if (event.key !== "Enter") return;
    event.preventDefault();
    panel.close();
  };
  field.value = options.value;
  refresh();
  field.focus({ preventScroll: true });
}
