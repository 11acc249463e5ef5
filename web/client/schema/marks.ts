import { Mark } from "@tiptap/core";
import type { ParseRule } from "@tiptap/pm/model";
import { isSafeLink } from "./address";
import { from, text } from "./attribute";

export const Link = Mark.create({
  name: "link",
  inclusive: false,
  addAttributes: () => ({ href: text(from("href", "data-href")), title: text(from("title")) }),
  parseHTML: () => [{ tag: "a[href], a[data-href]" }],
  renderHTML({ mark }) {
    const { href, title } = mark.attrs;
    return ["a", { [isSafeLink(href) ? "href" : "data-href"]: href, title: title || null }, 0];
  },
});

function plainMark(name: string, tag: string, ...others: ParseRule[]) {
  return Mark.create({ name, parseHTML: () => [{ tag }, ...others], renderHTML: () => [tag, 0] });
}

function styled(style: string, value: RegExp): ParseRule {
  return { style, consuming: false, getAttrs: (found) => value.test(found) && null };
}

export const Bold = plainMark(
  "bold",
  "strong",
  // Google Docs wraps all that it copies in a <b> that is not bold.
  { tag: "b", getAttrs: (b) => !/font-weight:\s*normal/.test(b.getAttribute("style") ?? "") && null },
  styled("font-weight", /^(bold|bolder|[6-9]00)$/),
);
export const Italic = plainMark("italic", "em", { tag: "i" }, styled("font-style", /^italic$/));
export const Strike = plainMark("strike", "s", { tag: "del, strike" }, styled("text-decoration", /line-through/));
export const Underline = plainMark("underline", "u");
export const Highlight = plainMark("highlight", "mark");
export const Code = plainMark("code", "code").extend({ code: true });
