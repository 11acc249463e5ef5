import type { Editor } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { element } from "../editor/element";
import { route } from "../routes";
import { t } from "../words";
import { previewed } from "./preview";
import { type GetPos, watchScreen } from "./view";

export interface Order {
  source: string;
  dark: boolean;
}

export type Drawing = { encodedSVG: string; width?: number } | { problem: string };

const pause = 250;
const patience = 20_000;
const darkness = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => {
  const { theme } = document.documentElement.dataset;
  return theme ? theme === "dark" : darkness.matches;
};

let studio: { frame: HTMLIFrameElement; loaded: Promise<unknown> } | undefined;

function openStudio() {
  const frame = element("iframe", {
    class: "diagram-frame",
    src: route("DiagramFrame"),
    sandbox: "allow-scripts",
    inert: "",
  });
  frame.title = t("Draws diagrams");
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
  document.body.append(frame);
  return { frame, loaded };
}

/** One frame draws every diagram. If it gives no answer, the next diagram gets a new one. */
function render(source: string): Promise<Drawing> {
  if (!studio?.frame.isConnected) studio = openStudio();
  const { frame, loaded } = studio;
  const { port1, port2 } = new MessageChannel();
  const order: Order = { source, dark: isDark() };
  void loaded.then(() => frame.contentWindow?.postMessage(order, "*", [port2]));
  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      frame.remove();
      resolve({ problem: t("It took too long.") });
    }, patience);
    port1.onmessage = ({ data }) => {
      clearTimeout(timer);
      port1.close();
      resolve(data);
    };
  });
}

// An SVG that is shown as an image runs no script and loads nothing.
function picture(drawing: Drawing, source: string): HTMLElement {
  if ("problem" in drawing) {
    const [cause = ""] = drawing.problem.split("\n");
    return element("p", { class: "diagram-problem" }, t("This diagram cannot be drawn. %s", cause.slice(0, 200)));
  }
  const src = `data:image/svg+xml,${drawing.encodedSVG}`;
  const image = element("img", { src, alt: t("Diagram: %s", source.slice(0, 500)), draggable: "false" });
  if (drawing.width) image.width = drawing.width;
  return image;
}

/** Shows the diagram of a source, once it is near the screen. */
export function diagramIn(target: HTMLElement) {
  let [source, visible, shown, timer] = ["", false, "", 0];
  const wanted = () => `${isDark()} ${source}`;
  async function refresh(): Promise<void> {
    if (!visible || shown === wanted() || (!studio && !navigator.onLine)) return;
    const [asked, drawnSource] = [wanted(), source];
    const drawing = source.trim() ? await render(source) : null;
    if (asked !== wanted()) return;
    shown = asked;
    target.replaceChildren(...(drawing ? [picture(drawing, drawnSource)] : []));
  }
  const unwatch = watchScreen(target, (isVisible) => {
    visible = isVisible;
    void refresh();
  });
  darkness.addEventListener("change", refresh);
  return {
    show(next: string): void {
      source = next;
      clearTimeout(timer);
      timer = window.setTimeout(refresh, pause);
    },
    destroy(): void {
      visible = false;
      unwatch();
      darkness.removeEventListener("change", refresh);
    },
  };
}

export function diagramView(node: Node, editor: Editor, getPos: GetPos) {
  let diagram: ReturnType<typeof diagramIn> | undefined;
  const view = previewed(node, editor, getPos, "diagram", (preview, source) => {
    diagram ??= diagramIn(preview);
    diagram.show(source);
  });
  return { ...view, destroy: () => diagram?.destroy() };
}
