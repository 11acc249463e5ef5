import { Node } from "@tiptap/core";
import { imageHTML } from "./address";
import { flag, from, present, text } from "./attribute";

const leaf = { group: "inline", inline: true };
const ownText = text((element) => element.textContent);
const anyImage = "img, span.missing-image";

function ofImage(...names: string[]) {
  return text((element) => from(...names)(element.querySelector<HTMLElement>(anyImage) ?? element));
}

export const imageAttributes = {
  src: ofImage("src", "data-src"),
  alt: ofImage("alt", "data-alt"),
  title: ofImage("title"),
};

export const Text = Node.create({ name: "text", group: "inline" });

export const HardBreak = Node.create({
  ...leaf,
  name: "hardBreak",
  selectable: false,
  linebreakReplacement: true,
  parseHTML: () => [{ tag: "br" }],
  renderHTML: () => ["br"],
  renderText: () => "\n",
});

export const InlineImage = Node.create({
  ...leaf,
  name: "inlineImage",
  draggable: true,
  addAttributes: () => imageAttributes,
  parseHTML: () => [{ tag: "img[src], span.missing-image" }],
  renderHTML: ({ node }) => imageHTML(node.attrs),
  renderText: ({ node }) => node.attrs.alt,
});

export const InlineMath = Node.create({
  ...leaf,
  name: "inlineMath",
  addAttributes: () => ({ tex: ownText }),
  parseHTML: () => [{ tag: "span.math" }],
  renderHTML: ({ node }) => ["span", { class: "math" }, node.attrs.tex],
  renderText: ({ node }) => `$${node.attrs.tex}$`,
});

export const InlineHTML = Node.create({
  ...leaf,
  name: "inlineHtml",
  addAttributes: () => ({ source: ownText }),
  parseHTML: () => [{ tag: "code.html", context: "paragraph/|heading/|tableCell/|tableHeader/", priority: 60 }],
  renderHTML: ({ node }) => ["code", { class: "html", title: node.attrs.source }, node.attrs.source],
  renderText: ({ node }) => node.attrs.source,
});

export const FootnoteRef = Node.create({
  ...leaf,
  name: "footnoteRef",
  addAttributes: () => ({ label: text(from("data-label")) }),
  parseHTML: () => [{ tag: "sup.footnote-ref[data-label]" }],
  renderHTML: ({ node }) => ["sup", { class: "footnote-ref", "data-label": node.attrs.label }, node.attrs.label],
  renderText: ({ node }) => `[^${node.attrs.label}]`,
});

export const WikiLink = Node.create({
  ...leaf,
  name: "wikiLink",
  addAttributes: () => ({
    target: text(from("data-target")),
    label: text(from("data-label")),
    embed: flag("data-embed"),
  }),
  parseHTML: () => [{ tag: "span.wiki-link[data-target]" }],
  renderHTML({ node }) {
    const { target, label, embed } = node.attrs;
    const attrs = {
      class: "wiki-link",
      "data-target": target,
      "data-label": label || null,
      "data-embed": present(embed),
    };
    return ["span", attrs, label || target];
  },
  renderText: ({ node }) => node.attrs.label || node.attrs.target,
});

export const Mention = Node.create({
  ...leaf,
  name: "mention",
  addAttributes: () => ({
    member: text(from("data-member")),
    label: text((span) => span.textContent?.replace(/^@/, "")),
  }),
  parseHTML: () => [{ tag: "span.mention[data-member]" }],
  renderHTML: ({ node }) => ["span", { class: "mention", "data-member": node.attrs.member }, `@${node.attrs.label}`],
  renderText: ({ node }) => `@${node.attrs.label}`,
});
