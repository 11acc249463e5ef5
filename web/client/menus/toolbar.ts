import { type Editor, getMarkType } from "@tiptap/core";
import { AllSelection, TextSelection } from "@tiptap/pm/state";
import { CellSelection } from "@tiptap/pm/tables";
import { insertInlineMath } from "../blocks/commands";
import { beginThread } from "../comments/begin";
import { element } from "../editor/element";
import { markKeys, toggle } from "../editor/keys";
import { t } from "../words";
import { askButton } from "./assistant";
import { icon, iconButton } from "./controls";
import { atSelection, openPanel, type Panel } from "./floating";
import { kindOf, turnIntoEntries } from "./kinds";
import { editLink } from "./link-editor";
import { matching, openPicker } from "./list";

function hasMarkableText({ state: { selection } }: Editor): boolean {
  if (selection instanceof CellSelection) return true;
  if (selection.empty || !(selection instanceof TextSelection || selection instanceof AllSelection)) return false;
  return !(selection.$from.parent.type.spec.code && selection.$from.sameParent(selection.$to));
}

/** The arrow keys move among a toolbar's buttons, and Tab leaves it. */
function moveFocus(bar: HTMLElement, event: KeyboardEvent): void {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const buttons: Element[] = [...bar.querySelectorAll("button:not([hidden])")];
  if (!by || !document.activeElement) return;
  event.preventDefault();
  (buttons.at((buttons.indexOf(document.activeElement) + by) % buttons.length) as HTMLElement).focus();
}

/** The bar that formats selected text. */
export class Toolbar {
  private panel?: Panel;
  private isSelecting = false;
  private readonly bar = element("div", { class: "toolbar", role: "toolbar", "aria-label": t("Format") });
  private readonly kind = element("button", { type: "button", class: "kind", "aria-haspopup": "listbox" });
  private readonly marks = new Map<string, HTMLElement>();
  private readonly math: HTMLElement;

  constructor(private readonly editor: Editor) {
    for (const { name, label, key } of markKeys) {
      const press = () => toggle(getMarkType(name, editor.schema))(editor.state, editor.view.dispatch);
      this.marks.set(name, iconButton(name, label, press, key));
    }
    const link = iconButton("link", t("Link"), () => editLink(editor), "Mod-k");
    this.math = iconButton("sigma", t("Inline math"), () => insertInlineMath(editor));
    const comment = iconButton("message-square", t("Comment"), () => void beginThread("comment"), "Mod-Alt-m");
    this.kind.onclick = () => this.turnInto();
    this.bar.append(this.kind, ...this.marks.values(), link, this.math, comment, askButton(editor));
    this.bar.onkeydown = (event) => {
      moveFocus(this.bar, event);
      if (event.key !== "Tab") return;
      event.preventDefault();
      editor.view.focus();
    };
    this.bar.addEventListener("focusout", () => setTimeout(() => editor.isDestroyed || this.update()));
    // While the editor loses the focus, only the event knows where it is going.
    editor.on("transaction", ({ transaction }) => this.update(transaction.getMeta("blur")?.event.relatedTarget));
  }

  /** The bar would get in the way of a selection that is still being dragged out. */
  waitForRelease(): void {
    this.isSelecting = true;
    this.update();
    const released = new AbortController();
    const release = () => {
      released.abort();
      this.isSelecting = false;
      if (!this.editor.isDestroyed) this.update();
    };
    for (const name of ["mouseup", "dragend", "keydown"]) addEventListener(name, release, { signal: released.signal });
  }

  focus(): boolean {
    this.panel?.element.querySelector<HTMLElement>("button:not([hidden])")?.focus();
    return this.panel !== undefined;
  }

  private turnInto(): void {
    const { editor } = this;
    const entries = (query: string) => matching(turnIntoEntries(editor), query);
    openPicker(editor, {
      anchor: () => (editor.state.selection.empty ? null : atSelection(editor)()),
      label: t("Turn into"),
      entries,
    });
  }

  private update(focused = document.activeElement): void {
    const { editor } = this;
    const { view } = editor;
    const wanted = hasMarkableText(editor) && view.editable && !view.composing && !this.isSelecting;
    if (!wanted || !(editor.isFocused || this.bar.contains(focused))) {
      this.panel?.close();
      return;
    }
    const { selection, doc, schema } = view.state;
    const name = kindOf(selection)?.label ?? t("Turn into");
    this.kind.hidden = selection.$from.parent.type.spec.tableRole !== undefined;
    if (this.kind.textContent !== name) this.kind.replaceChildren(element("span", {}, name), icon("chevron-down"));
    this.kind.ariaLabel = t("Turn into");
    this.math.hidden = selection instanceof CellSelection || !selection.$from.sameParent(selection.$to);
    for (const [mark, button] of this.marks) {
      const type = getMarkType(mark, schema);
      button.ariaPressed = String(
        selection.ranges.some(({ $from, $to }) => doc.rangeHasMark($from.pos, $to.pos, type)),
      );
    }
    this.panel ??= openPanel(editor, this.bar, {
      anchor: atSelection(editor),
      // A phone's own menu stands above the selection.
      placement: matchMedia("(pointer: coarse)").matches ? "bottom-start" : "top-start",
      stays: true,
      onClose: () => (this.panel = undefined),
    });
  }
}
