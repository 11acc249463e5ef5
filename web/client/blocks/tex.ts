import { element } from "../editor/element";
import { t } from "../words";

let loading: Promise<typeof import("katex").default> | undefined;

async function loadKaTeX() {
  const sheet = element("link", { rel: "stylesheet", href: new URL("katex.css", import.meta.url).href });
  const styled = new Promise((resolve, reject) => Object.assign(sheet, { onload: resolve, onerror: reject }));
  document.head.append(sheet);
  return (await Promise.all([import("katex"), styled]))[0].default;
}

/** Typesets `tex` in `target`. The source shows until KaTeX has loaded, and stays if it has an error. */
export async function drawTeX(target: HTMLElement, tex: string, displayMode: boolean): Promise<void> {
  Object.assign(target, { role: "math", ariaLabel: tex });
  if (!target.hasChildNodes()) target.textContent = tex;
  try {
    loading ??= loadKaTeX();
    // KaTeX's MathML and its error display both set style attributes, which the page's policy forbids.
    (await loading).render(tex, target, { displayMode, output: "html", strict: "ignore", maxSize: 50 });
    if (!tex.trim()) target.replaceChildren();
    target.classList.remove("math-error");
    target.removeAttribute("title");
  } catch (error) {
    target.textContent = tex;
    target.classList.add("math-error");
    target.title =
      error instanceof Error ? error.message.replace("KaTeX parse error: ", "") : t("The math could not be drawn.");
  }
}

/** Typesets the math in content that the editor does not draw itself. */
export function drawMathIn(content: Element): void {
  for (const math of content.querySelectorAll<HTMLElement>(".math")) {
    void drawTeX(math, math.textContent, math.tagName === "PRE");
  }
}
