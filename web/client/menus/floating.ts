import { autoUpdate, computePosition, flip, offset, type Placement, shift, size } from "@floating-ui/dom";
import { type Editor, posToDOMRect } from "@tiptap/core";
import { element } from "../editor/element";
import { isComposing } from "../workspace/screen";

/** Where a panel belongs on the screen. It is asked again after each edit; null closes the panel. */
export type Anchor = () => DOMRect | null;

export interface PanelOptions {
  anchor: Anchor;
  placement?: Placement;
  /** Set for a panel that follows the editor's state: a click or focus elsewhere then leaves it open. */
  stays?: boolean;
  onClose?(): void;
}

export interface Panel {
  element: HTMLElement;
  /** Aborts when the panel closes. */
  signal: AbortSignal;
  /** Closes the panel, and gives the focus back to the editor if the panel had it. */
  close(): void;
}

export function atSelection({ view }: Editor): Anchor {
  return () => posToDOMRect(view, view.state.selection.from, view.state.selection.to);
}

export function atElement(target: Element): Anchor {
  return () => (target.isConnected ? target.getBoundingClientRect() : null);
}

const padding = 8;

async function position(panel: HTMLElement, rect: DOMRect, placement: Placement): Promise<void> {
  const fit = size({
    padding,
    apply: ({ availableHeight }) => panel.style.setProperty("--room", `${Math.max(availableHeight, 120)}px`),
  });
  // Flipping must see the panel's full height.
  panel.style.removeProperty("--room");
  const middleware = [offset(6), flip({ padding, crossAxis: false }), fit, shift({ padding, crossAxis: true })];
  const reference = { getBoundingClientRect: () => rect };
  const { x, y } = await computePosition(reference, panel, { strategy: "fixed", placement, middleware });
  Object.assign(panel.style, { left: `${Math.round(x)}px`, top: `${Math.round(y)}px` });
}

/** Floats `content` beside its anchor and within the window, until Escape, a click elsewhere or the editor's end. */
export function openPanel(editor: Editor, content: HTMLElement, options: PanelOptions): Panel {
  const panel = element("div", { class: "floating", popover: "manual" }, content);
  const lifetime = new AbortController();
  const { signal } = lifetime;

  function close(): void {
    if (signal.aborted) return;
    const hadFocus = panel.contains(document.activeElement);
    lifetime.abort();
    editor.off("transaction", place).off("destroy", close);
    if (hadFocus && editor.view.dom.isConnected) editor.view.focus();
    panel.remove();
    options.onClose?.();
  }

  function place(): void {
    if (signal.aborted) return;
    const rect = options.anchor();
    // A panel that stays would otherwise cling to the window's edge once its text has scrolled away.
    if (rect && options.stays) panel.classList.toggle("away", rect.bottom < 0 || rect.top > innerHeight);
    if (rect) void position(panel, rect, options.placement ?? "bottom-start");
    else close();
  }

  function closeFromOutside({ target }: Event): void {
    if (!options.stays && target instanceof Node && !panel.contains(target)) close();
  }

  // Pressing a button must take neither the focus nor the selection from where they are.
  panel.onmousedown = (event) => {
    if (!(event.target instanceof Element && event.target.closest("input, textarea, select, label")))
      event.preventDefault();
  };
  panel.onkeydown = (event) => {
    if (event.key !== "Escape" || isComposing(event)) return;
    event.preventDefault();
    close();
  };
  document.addEventListener("pointerdown", closeFromOutside, { signal, capture: true });
  document.addEventListener("focusin", closeFromOutside, { signal });
  editor.on("transaction", place).on("destroy", close);
  document.body.append(panel);
  panel.showPopover();
  const stop = autoUpdate(editor.view.dom, panel, () => requestAnimationFrame(place), { layoutShift: false });
  signal.addEventListener("abort", stop);
  place();
  return { element: panel, signal, close };
}
