import type { Editor } from "@tiptap/core";
import type { Mapping } from "@tiptap/pm/transform";
import type { Person } from "../sync/protocol";
import type { Status } from "../sync/session";
import type { Emit } from "./events";
import { idsBetween } from "./ids";
import "./indicators";
import { LivePage } from "./live";
import "./losses";
import { createEditor } from "./setup";

/** `<stet-page>`: turns the server's HTML of a page into a live editor for as long as it is in the document. */
export class PageElement extends HTMLElement {
  editor!: Editor;
  private live!: LivePage;
  private lifetime?: AbortController;

  connectedCallback(): void {
    const { page = "", version, at, editable } = this.dataset;
    const prose = this.querySelector<HTMLElement>(".prose");
    const json = this.querySelector('script[type="application/json"]')?.textContent;
    if (!prose || !json) throw new Error("<stet-page> needs a .prose element and the page's JSON inside it");

    this.lifetime = new AbortController();
    const { signal } = this.lifetime;
    const emit: Emit = (name, detail) => this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));
    this.editor = createEditor(prose, JSON.parse(json), editable === "true");
    this.live = new LivePage(this.editor, page, { version: Number(version), at: Number(at) }, emit, signal);

    // Modules that are imported after this one must get to add their listeners first.
    queueMicrotask(() => {
      if (signal.aborted) return;
      emit("stet:ready", null);
      emit("stet:status", this.status);
      emit("stet:presence", { people: this.people });
    });
  }

  disconnectedCallback(): void {
    this.lifetime?.abort();
    this.editor?.destroy();
  }

  /** The last version that the server confirmed. */
  get version(): number {
    return this.live.session.replica.version;
  }

  get status(): Status {
    return this.live.session.status;
  }

  get people(): Person[] {
    return this.live.people;
  }

  /** Maps the server's document at `version` to the editor's. Null if that version is still to come, or too old. */
  mappingFrom(version: number): Mapping | null {
    return this.live.session.replica.mappingFrom(version);
  }

  /** Resolves when nothing is unsent, from this visit or an earlier one. */
  async saved(): Promise<void> {
    await this.live.earlierDrafts();
    await this.live.session.saved();
  }

  /** The ids of the blocks that a non-empty selection touches. */
  selectedBlockIds(): string[] {
    const { doc, selection } = this.editor.state;
    if (selection.empty) return [];
    const ranges = selection.ranges.toSorted((a, b) => a.$from.pos - b.$from.pos);
    return [...new Set(ranges.flatMap(({ $from, $to }) => idsBetween(doc, $from.pos, $to.pos)))];
  }
}

customElements.define("stet-page", PageElement);

declare global {
  interface HTMLElementTagNameMap {
    "stet-page": PageElement;
  }
}
