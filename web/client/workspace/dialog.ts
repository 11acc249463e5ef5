import { closest } from "./screen";

/** `<stet-dialog>`: shows the server's dialog as a modal one, and goes when it is closed or its change is decided. */
class Dialog extends HTMLElement {
  connectedCallback(): void {
    const dialog = this.querySelector("dialog") as HTMLDialogElement;
    dialog.showModal();
    // A click beside it closes it, unless that would throw away what was typed.
    dialog.setAttribute("closedby", "any");
    dialog.addEventListener("input", (event) => event instanceof InputEvent && dialog.removeAttribute("closedby"));
    dialog.addEventListener("close", () => this.remove());
    dialog.addEventListener("stet:decided", () => dialog.close());
    dialog.addEventListener("click", (event) => {
      if (closest(event, "[data-closes]")) dialog.close();
    });
  }
}

customElements.define("stet-dialog", Dialog);
