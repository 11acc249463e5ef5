import { t, tn } from "../words";
import { AddedPages } from "./added-pages";
import { afterSwap, announce, closest, isComposing, openPage } from "./screen";

/** `<stet-composer>`: sends a message with the page's selection as its scope, once the server has all typing. */
class Composer extends HTMLElement {
  private sending: string | null = null;
  /** What was being typed when a request came from elsewhere. */
  private draft = "";

  connectedCallback(): void {
    const added = new AddedPages(this.text, this.querySelector(".added-pages") as HTMLElement);
    this.addEventListener("keydown", (event) => {
      if (event.target !== this.text || added.handleKey(event)) return;
      if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
      event.preventDefault();
      this.text.form?.requestSubmit();
    });
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.send();
    });
    this.addEventListener("click", (event) => {
      const editor = openPage()?.editor;
      if (closest(event, "[data-scope]")) editor?.commands.setTextSelection(editor.state.selection.head);
    });
    this.addEventListener("stet:sent", () => {
      if (this.text.value === this.sending) this.text.value = "";
      added.clear();
    });
    this.addEventListener("htmx:finally:request", () => {
      this.sending = null;
      if (this.draft) this.text.value = this.draft;
      this.draft = "";
    });
    const follow = () => {
      openPage()?.editor.on("selectionUpdate", () => this.showScope());
      this.showScope();
    };
    document.addEventListener("stet:ready", follow);
    afterSwap("main", () => this.showScope());
  }

  /** Brings the assistant into view, and sends a request or, given none, waits for one. */
  ask(request?: string): void {
    document.querySelector<HTMLElement>("#panel [value=assistant]")?.click();
    if (!this.checkVisibility({ visibilityProperty: true })) document.body.dataset.drawer = "panel";
    if (!request || this.sending !== null) {
      this.text.focus();
      return;
    }
    [this.draft, this.text.value] = [this.text.value, request];
    void this.send();
  }

  private get text(): HTMLTextAreaElement {
    return this.querySelector("textarea") as HTMLTextAreaElement;
  }

  private showScope(): string[] {
    const page = openPage();
    const ids = page?.selectedBlockIds() ?? [];
    const selected = `${tn(ids.length, "%d selected block", "%d selected blocks")} ✕`;
    const chip = this.querySelector("[data-scope]") as HTMLElement;
    const label = ids.length ? selected : page ? t("This page") : t("No page");
    if (chip.textContent !== label) chip.textContent = label;
    chip.classList.toggle("narrowed", ids.length > 0);
    return ids;
  }

  private async send(): Promise<void> {
    if (this.sending !== null || !this.text.value.trim()) return;
    this.sending = this.text.value;
    const scope = this.showScope();
    const page = openPage();
    const { $from, $to } = page?.editor.state.selection ?? {};
    const inOneBlock = $from && $to && $from.sameParent($to) && $from.parent.isTextblock;
    const words = inOneBlock ? $from.parent.textBetween($from.parentOffset, $to.parentOffset) : "";
    // Without a connection this would wait for ever; the request then fails by itself and says so.
    await Promise.race([page?.saved(), new Promise((resolve) => setTimeout(resolve, 3000))]);
    (this.querySelector("[name=scope]") as HTMLInputElement).value = scope.join(" ");
    (this.querySelector("[name=selected]") as HTMLInputElement).value = words;
    announce("stet:send", this.text.form);
  }
}

customElements.define("stet-composer", Composer);

declare global {
  interface HTMLElementTagNameMap {
    "stet-composer": Composer;
  }
}
