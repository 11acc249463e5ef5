// What the node views of rich blocks share.
import type { Editor } from "@tiptap/core";
import { DOMSerializer, type Node } from "@tiptap/pm/model";
import type { NodeView, ViewMutationRecord } from "@tiptap/pm/view";
import { element } from "../editor/element";
import { atElement, type PanelOptions } from "../menus/floating";

export type GetPos = () => number | undefined;
export type Draw = (node: Node, editor: Editor, getPos: GetPos) => NodeView;

/** A node as the schema draws it. */
export function drawn(node: Node) {
  const { dom, contentDOM } = DOMSerializer.renderSpec(document, node.type.spec.toDOM?.(node) ?? ["div"]);
  return { dom: dom as HTMLElement, contentDOM: contentDOM as HTMLElement };
}

/** Buttons that belong to a block but are not its content. The one of class `main` is what Alt+Enter presses. */
export function tools(...buttons: (HTMLElement | false)[]): HTMLElement {
  const bar = element("div", { class: "block-tools", contenteditable: "false" }, ...buttons.filter((b) => b !== false));
  bar.onmousedown = (event) => event.preventDefault();
  return bar;
}

export function main(button: HTMLButtonElement): HTMLButtonElement {
  button.classList.add("main");
  button.ariaKeyShortcuts = "Alt+Enter";
  return button;
}

/** The options of a panel that opens from a button, which stays in sight meanwhile. */
export function openedBy(button: HTMLElement): PanelOptions {
  button.ariaExpanded = "true";
  return { anchor: atElement(button), onClose: () => button.removeAttribute("aria-expanded") };
}

/** Keeps ProseMirror from reading what a view draws around its content as an edit. */
export function aroundContent(contentDOM?: HTMLElement, own = ".block-tools") {
  return {
    ignoreMutation: ({ type, target }: ViewMutationRecord) =>
      type !== "selection" &&
      contentDOM?.isConnected !== false &&
      (type === "attributes" || !contentDOM?.contains(target)),
    stopEvent: ({ target, type }: Event) =>
      !/^(drag|drop|paste|cut)/.test(type) && target instanceof Element && target.closest(own) !== null,
  };
}

/** Changes attributes of the node that a view draws, if it is still there. */
export function setAttributes({ view }: Editor, getPos: GetPos, attrs: Record<string, unknown>): void {
  const pos = getPos();
  if (pos === undefined || !view.editable) return;
  const { tr } = view.state;
  for (const [name, value] of Object.entries(attrs)) tr.setNodeAttribute(pos, name, value);
  view.dispatch(tr);
}

const watchers = new WeakMap<Element, (visible: boolean) => void>();

const screen = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) watchers.get(target)?.(isIntersecting);
  },
  { scrollMargin: "400px" },
);

/** Tells when an element comes near the screen and when it leaves, until the function returned is called. */
export function watchScreen(target: Element, changed: (visible: boolean) => void): () => void {
  watchers.set(target, changed);
  screen.observe(target);
  return () => {
    watchers.delete(target);
    screen.unobserve(target);
  };
}
