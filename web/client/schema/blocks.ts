import { type Attributes, Node } from "@tiptap/core";
import type { Node as Block } from "@tiptap/pm/model";
import { imageHTML } from "./address";
import { attribute, from, present, text } from "./attribute";
import { commentIn } from "./html-comment";
import { imageAttributes } from "./inlines";
import { meta, metaHTML } from "./meta";

export const Doc = Node.create({
  name: "doc",
  topNode: true,
  content: "frontMatter? block+",
  // Without this, the cursor could not get past code that begins or ends a page.
  extendNodeSchema: ({ name }) =>
    ["codeBlock", "mathBlock", "htmlBlock"].includes(name) ? { createGapCursor: true } : {},
});

export const Paragraph = Node.create({
  name: "paragraph",
  group: "block",
  content: "inline*",
  addAttributes: () => meta,
  parseHTML: () => [{ tag: "p" }],
  renderHTML: ({ node }) => ["p", metaHTML(node), 0],
});

export const Heading = Node.create({
  name: "heading",
  group: "block",
  content: "inline*",
  defining: true,
  addAttributes: () => ({
    ...meta,
    level: attribute({ default: 1, types: ["number"], min: 1, max: 6 }, (element) => Number(element.tagName[1])),
  }),
  parseHTML: () => [{ tag: "h1, h2, h3, h4, h5, h6" }],
  renderHTML: ({ node }) => [`h${node.attrs.level}`, metaHTML(node), 0],
});

/** A block of literal text. Those with a class are tried before the plain `pre` of a code block. */
function sourceBlock(name: string, className: string | null, own: Attributes = {}, html = (_: Block) => ({})) {
  return Node.create({
    name,
    group: "block",
    content: "text*",
    marks: "",
    code: true,
    defining: true,
    addAttributes: () => ({ ...meta, ...own }),
    parseHTML: () => [
      { tag: className ? `pre.${className}` : "pre", priority: className ? 60 : 50, preserveWhitespace: "full" },
    ],
    renderHTML: ({ node }) => ["pre", { class: className, ...html(node), ...metaHTML(node) }, ["code", 0]],
  });
}

function readLanguage(pre: HTMLElement): unknown {
  return pre.getAttribute("data-language") ?? pre.querySelector("code")?.className.match(/\blanguage-(\S+)/)?.[1];
}

export const CodeBlock = sourceBlock("codeBlock", null, { language: text(readLanguage) }, ({ attrs }) => ({
  "data-language": attrs.language,
}));
export const MathBlock = sourceBlock("mathBlock", "math");
export const HTMLBlock = sourceBlock("htmlBlock", "html", {}, ({ textContent }) => ({
  "data-comment": present(commentIn(textContent) !== null),
}));
export const FrontMatter = sourceBlock("frontMatter", "front-matter").extend({ group: "" });

export const Image = Node.create({
  name: "image",
  group: "block",
  draggable: true,
  addAttributes: () => ({ ...meta, ...imageAttributes }),
  parseHTML: () => [{ tag: "figure.image", getAttrs: (figure) => (figure.querySelector("figcaption") ? false : null) }],
  renderHTML: ({ node }) => ["figure", { class: "image", ...metaHTML(node) }, imageHTML(node.attrs)],
});

export const Embed = Node.create({
  name: "embed",
  group: "block",
  addAttributes: () => ({ ...meta, target: text(from("data-target")), label: text(from("data-label")) }),
  parseHTML: () => [{ tag: "div.embed[data-target]" }],
  renderHTML({ node }) {
    const { target, label } = node.attrs;
    const attrs = { class: "embed", "data-target": target, "data-label": label || null, ...metaHTML(node) };
    return ["div", attrs, label || target];
  },
  renderText: ({ node }) => node.attrs.label || node.attrs.target,
});

export const Divider = Node.create({
  name: "divider",
  group: "block",
  addAttributes: () => meta,
  parseHTML: () => [{ tag: "hr" }],
  renderHTML: ({ node }) => ["hr", metaHTML(node)],
});
