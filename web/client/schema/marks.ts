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

// Pasted styles arrive as `data-style`: the page's policy keeps the browser from parsing a `style` attribute.
const hasStyle = (element: HTMLElement, style: RegExp) => style.test(element.dataset.style ?? "");

function styled(style: RegExp): ParseRule {
  return { tag: "span[data-style]", consuming: false, getAttrs: (span) => hasStyle(span, style) && null };
}

export const Bold = plainMark(
  "bold",
  "strong",
  // Google Docs wraps all that it copies in a <b> that is not bold.
  { tag: "b", getAttrs: (b) => !hasStyle(b, /(^|[;\s])font-weight:\s*normal/) && null },
  styled(/(^|[;\s])font-weight:\s*(bold|[6-9]00)/),
);
export const Italic = plainMark("italic", "em", { tag: "i" }, styled(/(^|[;\s])font-style:\s*italic/));
export const Strike = plainMark("strike", "s", { tag: "del, strike" }, styled(/line-through/));
export const Underline = plainMark("underline", "u");
export const Highlight = plainMark("highlight", "mark");
export const Code = plainMark("code", "code").extend({ code: true });
