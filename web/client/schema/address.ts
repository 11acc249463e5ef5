import type { Attrs, DOMOutputSpec } from "@tiptap/pm/model";

const linkSchemes = ["http:", "https:", "mailto:", "tel:"];
const anyPage = "https://page.invalid/";

/** Whether a link may be followed. Other addresses stay in the page, but only as data. */
export function isSafeLink(href: string): boolean {
  return URL.canParse(href, anyPage) && linkSchemes.includes(new URL(href, anyPage).protocol);
}

function isLoadableImage(src: string): boolean {
  return /^(https:|data:image\/(png|jpeg|gif|webp)[;,])/i.test(src) || src.startsWith("/files/");
}

/** An image, or a placeholder if loading it could only fail. */
export function imageHTML({ src, alt, title }: Attrs): DOMOutputSpec {
  if (isLoadableImage(src)) return ["img", { src, alt, title: title || null }];
  const fileName = src.startsWith("data:") ? "" : src.split("/").pop();
  const attrs = { class: "missing-image", "data-src": src, "data-alt": alt, title: title || null };
  return ["span", attrs, alt || fileName];
}
