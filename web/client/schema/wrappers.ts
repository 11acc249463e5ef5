import { Node } from "@tiptap/core";
import type { DOMOutputSpec, NodeType } from "@tiptap/pm/model";
import { t } from "../words";
import { attribute, flag, from, present, text } from "./attribute";
import { withLead } from "./foreign";

// A wrapper's first paragraph, its lead, is the block's own text and carries the id. The rest are its children.
const wrapper = { group: "block", content: "paragraph block*", defining: true };

export function isWrapper(type: NodeType): boolean {
  return type.spec.content === wrapper.content;
}

function readChecked(li: HTMLElement): unknown {
  if (li.hasAttribute("data-checked")) return li.getAttribute("data-checked") === "true";
  const box = li.querySelector("input[type=checkbox]");
  return box?.closest("li") === li ? box.hasAttribute("checked") : null;
}

export const Item = Node.create({
  ...wrapper,
  name: "item",
  addAttributes: () => ({
    kind: attribute({ default: "bullet", types: ["string"], oneOf: ["bullet", "numbered"] }, (li) =>
      li.parentElement?.tagName === "OL" ? "numbered" : "bullet",
    ),
    checked: attribute({ default: null, types: ["boolean", "null"] }, readChecked),
    start: attribute({ default: 1, types: ["number"], min: 0, max: 999_999_999 }, (li) =>
      Number.parseInt(li.parentElement?.getAttribute("start") ?? "", 10),
    ),
    loose: flag("data-loose"),
  }),
  parseHTML: () => [
    { tag: "li", contentElement: (li) => withLead(li.querySelector<HTMLElement>(":scope > label.check + div") ?? li) },
  ],
  renderHTML({ node }) {
    const { kind, checked, start, loose } = node.attrs;
    const attrs = { "data-checked": checked, "data-loose": present(loose) };
    const box = ["input", { type: "checkbox", checked: present(checked), "aria-label": t("Done") }];
    const li: DOMOutputSpec =
      checked === null ? ["li", attrs, 0] : ["li", attrs, ["label", { class: "check" }, box], ["div", 0]];
    return kind === "numbered" ? ["ol", { start }, li] : ["ul", li];
  },
});

export const Blockquote = Node.create({
  ...wrapper,
  name: "blockquote",
  parseHTML: () => [{ tag: "blockquote", contentElement: withLead }],
  renderHTML: () => ["blockquote", 0],
});

export const Callout = Node.create({
  ...wrapper,
  name: "callout",
  addAttributes: () => ({
    kind: attribute(
      { default: "note", types: ["string"] },
      (aside) => aside.dataset.kind?.match(/^[a-z][a-z0-9_-]*$/)?.[0],
    ),
    titled: flag("data-titled"),
    fold: attribute({ default: "", types: ["string"], oneOf: ["", "+", "-"] }, from("data-fold")),
  }),
  parseHTML: () => [{ tag: "aside.callout", contentElement: withLead }],
  renderHTML({ node }) {
    const { kind, titled, fold } = node.attrs;
    return [
      "aside",
      { class: "callout", "data-kind": kind, "data-titled": present(titled), "data-fold": fold || null },
      0,
    ];
  },
});

export const Footnote = Node.create({
  ...wrapper,
  name: "footnote",
  addAttributes: () => ({ label: text(from("data-label")) }),
  parseHTML: () => [{ tag: "div.footnote[data-label]", contentElement: withLead }],
  renderHTML: ({ node }) => ["div", { class: "footnote", "data-label": node.attrs.label }, 0],
});
