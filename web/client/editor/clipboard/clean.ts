// Turns the HTML of web pages, Word and Google Docs into plain elements that the schema reads.
import { realLists } from "./lists";

/** The page's policy forbids styles and handlers even in HTML that is only parsed, so they are renamed as data. */
function defused(html: string): string {
  return html
    .replace(/<style\b.*?(<\/style>|$)/gis, "")
    .replace(/<(base|link|meta)\b[^<>]*>/gi, "")
    .replace(/<[a-z][^<>]*>/gi, (tag) => tag.replace(/(["'\s])((?:style|on[a-z]+)\s*=)/gi, "$1data-$2"));
}

const clutter =
  "script, noscript, template, title, xml, iframe, object, svg, button, select, textarea, [hidden], .headerlink, " +
  '[data-style*="display:none"], [data-style*="display: none"], [data-style*="mso-hide:all"]';
const blocks = "p, div, ul, ol, h1, h2, h3, h4, h5, h6, table, pre, blockquote";

function rename(old: Element, tag: string, className = ""): Element {
  const made = Object.assign(old.ownerDocument.createElement(tag), { className });
  made.append(...old.childNodes);
  old.replaceWith(made);
  return made;
}

/** KaTeX and MathML carry the TeX that they were made from. */
function readMath(root: DocumentFragment): void {
  for (const source of root.querySelectorAll('annotation[encoding="application/x-tex"]')) {
    const display = source.closest(".katex-display");
    const formula = display ?? source.closest(".katex, .mwe-math-element") ?? source.closest("math");
    if (formula) rename(formula, display ? "pre" : "span", "math").textContent = source.textContent.trim();
  }
}

function readCode(root: DocumentFragment): void {
  for (const pre of root.querySelectorAll<HTMLElement>("pre:not(.math)")) {
    const classes = [pre.firstElementChild, pre, pre.parentElement].map((one) => one?.getAttribute("class")).join(" ");
    const language = classes.match(/\b(?:language|lang|highlight-source)-([\w+#]+)/)?.[1];
    if (language) pre.dataset.language ??= language;
    for (const line of pre.querySelectorAll("div + div")) line.before("\n");
    for (const br of pre.querySelectorAll("br")) br.replaceWith("\n");
    pre.textContent = pre.textContent.replace(/\n$/, "");
    pre.removeAttribute("class");
  }
  for (const key of root.querySelectorAll("kbd, samp, tt")) rename(key, "code");
}

function tidy(root: DocumentFragment): void {
  for (const title of root.querySelectorAll("p.MsoTitle")) rename(title, "h1");
  for (const heading of root.querySelectorAll("p[role=heading]")) {
    rename(heading, `h${heading.ariaLevel?.match(/^[1-6]$/)?.[0] ?? 2}`);
  }
  // Headings are bold and links underlined of themselves.
  for (const bold of root.querySelectorAll(":is(h1, h2, h3, h4, h5, h6, th) :is(b, strong, span[data-style])")) {
    if (bold instanceof HTMLSpanElement) bold.dataset.style = bold.dataset.style?.replace(/font-weight/g, "");
    else rename(bold, "span");
  }
  for (const span of root.querySelectorAll('span[data-style*="underline"]:not(a *)')) {
    const underlined = root.ownerDocument.createElement("u");
    underlined.append(...span.childNodes);
    span.append(underlined);
  }
  // Blank lines were spacing there.
  for (const blank of root.querySelectorAll("p:not(td *, th *, li > *)")) {
    if (!blank.textContent.trim() && !blank.querySelector("img, hr")) blank.remove();
  }
  for (const br of root.querySelectorAll("br:not(:is(p, td, th, li) *)")) {
    const beside = [br.previousSibling, br.nextSibling];
    if (beside.some((node) => node instanceof Element && node.matches(blocks))) br.remove();
  }
  for (const caption of root.querySelectorAll("caption")) caption.closest("table")?.before(rename(caption, "p"));
}

/** Addresses of this site were made absolute for other programs. */
function relative(root: DocumentFragment): void {
  for (const name of ["href", "src"]) {
    for (const own of root.querySelectorAll(`[${name}^="${location.origin}/"]`)) {
      const path = own.getAttribute(name)?.slice(location.origin.length) ?? "";
      if (/^\/(d|files)\//.test(path)) own.setAttribute(name, path);
    }
  }
}

export function cleanHTML(html: string): string {
  // What a template holds is inert: it loads nothing and runs nothing.
  const template = document.createElement("template");
  template.innerHTML = defused(html);
  const root = template.content;
  relative(root);
  if (!root.querySelector("[data-pm-slice]")) {
    readMath(root);
    for (const useless of root.querySelectorAll(clutter)) useless.remove();
    readCode(root);
    realLists(root);
    tidy(root);
  }
  return template.innerHTML;
}
