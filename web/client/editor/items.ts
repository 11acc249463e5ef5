import { DOMSerializer, type Node, type ResolvedPos } from "@tiptap/pm/model";
import { Plugin, type Transaction } from "@tiptap/pm/state";
import type { EditorView, NodeView } from "@tiptap/pm/view";
import { inLead } from "./outline";

const listStarts = new WeakMap<Element, number>();
const redrawn = new WeakSet<EditorView>();

/** An item as the schema draws it, but with a number that `renumber` may change. */
export function itemView(node: Node, view: EditorView): NodeView {
  const { dom, contentDOM } = DOMSerializer.renderSpec(document, node.type.spec.toDOM?.(node) ?? ["li", 0]);
  const list = dom as HTMLElement;
  if (node.attrs.kind === "numbered") listStarts.set(list, node.attrs.start);
  redrawn.add(view);
  const check = list.querySelector("label");
  if (check) check.contentEditable = "false";
  return { dom: list, contentDOM, ignoreMutation: ({ type }) => type === "attributes" };
}

// Each item is a list of its own in the DOM. CSS counters cannot tell where a run of them starts again, and a
// decoration on each would make every keystroke cost items times blocks.
function renumber(view: EditorView): void {
  // The browser keeps this collection while only text changes.
  for (const list of view.dom.getElementsByTagName("ol")) {
    const start = listStarts.get(list);
    if (start === undefined) continue;
    let previous = list.previousElementSibling;
    while (previous?.classList.contains("ProseMirror-widget")) previous = previous.previousElementSibling;
    const number =
      previous instanceof HTMLOListElement && listStarts.get(previous) === start ? previous.start + 1 : start;
    if (list.start !== number) list.start = number;
  }
}

export function toggleTodo(tr: Transaction, $lead: ResolvedPos): boolean {
  const checked = inLead($lead) ? $lead.node(-1).attrs.checked : null;
  if (typeof checked !== "boolean") return false;
  tr.setNodeAttribute($lead.before(-1), "checked", !checked);
  return true;
}

function contentBeside(target: EventTarget | null): Element | null | undefined {
  return target instanceof Element ? target.closest("label.check")?.nextElementSibling : null;
}

/** Numbers lists and works their checkboxes. */
export function items(): Plugin {
  return new Plugin({
    view(view) {
      renumber(view);
      return {
        update(_, before) {
          if (redrawn.delete(view) || before.doc !== view.state.doc) renumber(view);
        },
      };
    },
    props: {
      handleDOMEvents: {
        mousedown(_, event) {
          if (contentBeside(event.target)) event.preventDefault();
        },
        click(view, event) {
          const content = contentBeside(event.target);
          if (!content) return;
          event.preventDefault();
          const { tr } = view.state;
          if (view.editable && toggleTodo(tr, tr.doc.resolve(view.posAtDOM(content, 0) + 1))) view.dispatch(tr);
        },
      },
    },
  });
}
