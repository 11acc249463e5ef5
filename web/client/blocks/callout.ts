import type { Editor } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { TextSelection } from "@tiptap/pm/state";
import { element } from "../editor/element";
import { iconButton } from "../menus/controls";
import { type Entry, matching, openPicker } from "../menus/list";
import { t } from "../words";
import { aroundContent, type Draw, drawn, type GetPos, main, openedBy, setAttributes, tools } from "./view";

const kinds = [
  ["note", t("Note"), "info", "备注"],
  ["tip", t("Tip"), "lightbulb", "提示"],
  ["success", t("Success"), "circle-check", "成功"],
  ["question", t("Question"), "circle-question-mark", "问题"],
  ["important", t("Important"), "message-square-warning", "重要"],
  ["warning", t("Warning"), "triangle-alert", "警告"],
  ["caution", t("Caution"), "octagon-alert", "危险"],
  ["example", t("Example"), "list", "示例"],
  ["quote", t("Quote"), "quote", "引用"],
] as const;

function entriesOf({ attrs }: Node, editor: Editor, getPos: GetPos): Entry[] {
  const set = (changed: Record<string, unknown>) => () => setAttributes(editor, getPos, changed);
  const folded = attrs.fold === "-";
  return [
    ...kinds.map(([kind, label, icon, chinese]) => {
      return { label, icon, aliases: [chinese], checked: attrs.kind === kind, run: set({ kind }) };
    }),
    {
      label: t("First line is a title"),
      group: t("Options"),
      checked: attrs.titled,
      // Markdown has the fold on the title's line, so the two go together.
      run: set(attrs.titled ? { titled: false, fold: "" } : { titled: true }),
    },
    {
      label: t("Starts folded"),
      aliases: ["折叠"],
      group: t("Options"),
      checked: folded,
      run: set(folded ? { fold: "" } : { fold: "-", titled: true }),
    },
  ];
}

/** A change that waits for review, or the block that a link led to, must not be folded out of sight. */
export function unfoldMarked({ view }: Editor): void {
  const folded = '.callout[data-fold="-"]:has(.change, .linked) > .block-tools .folding';
  for (const toggle of view.dom.querySelectorAll<HTMLElement>(folded)) toggle.click();
}

/** Folding is each reader's own. The page stores only whether a callout starts folded. */
export const calloutView: Draw = (node, editor, getPos) => {
  const { dom } = drawn(node);
  const contentDOM = element("div", { class: "wrapped" });
  let shown = node;

  const kind = main(
    element("button", { type: "button", class: "kind", "aria-label": t("Callout: %s", node.attrs.kind) }),
  );
  kind.disabled = !editor.options.editable;
  kind.onclick = () => {
    const entries = (query: string) => matching(entriesOf(shown, editor, getPos), query);
    openPicker(editor, { ...openedBy(kind), label: t("Kind of callout"), entries });
  };

  function show(open: boolean): void {
    dom.dataset.fold = open ? "+" : "-";
    toggle.ariaExpanded = String(open);
    toggle.title = toggle.ariaLabel = open ? t("Fold") : t("Unfold");
  }
  const toggle = iconButton("chevron-down", t("Fold"), () => {
    const { state, dispatch } = editor.view;
    const pos = getPos() ?? 0;
    const leadEnd = pos + shown.child(0).nodeSize;
    const { head } = state.selection;
    if (head > leadEnd && head < pos + shown.nodeSize) {
      dispatch(state.tr.setSelection(TextSelection.create(state.doc, leadEnd)));
    }
    show(dom.dataset.fold === "-");
  });
  toggle.classList.add("folding");
  toggle.hidden = node.childCount === 1;
  show(node.attrs.fold !== "-");
  dom.append(contentDOM, tools(kind, toggle));
  return {
    dom,
    contentDOM,
    update(next, decorations) {
      if (!next.sameMarkup(shown) || next.child(0).attrs.id !== shown.child(0).attrs.id) return false;
      if (decorations.some(({ spec }) => spec.editing)) show(true);
      toggle.hidden = next.childCount === 1;
      shown = next;
      return true;
    },
    ...aroundContent(contentDOM),
  };
};
