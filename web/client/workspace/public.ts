import { diagramIn } from "../blocks/diagram";
import { drawMathIn } from "../blocks/tex";
import { element } from "../editor/element";
import { lettersOf, linkedName } from "../menus/reveal";

/** `<stet-public>`: draws the math and diagrams of a public page, and finds the block that its address names. */
class PublicContent extends HTMLElement {
  connectedCallback(): void {
    drawMathIn(this);
    for (const source of this.querySelectorAll('pre[data-language="mermaid" i]')) {
      const preview = element("div", { class: "preview" });
      const diagram = element("div", { class: "previewed diagram" });
      source.replaceWith(diagram);
      diagram.append(source, preview);
      diagramIn(preview).show(source.textContent);
    }
    this.linkFootnotes();
    for (const wide of this.querySelectorAll<HTMLElement>("pre, .table")) {
      if (wide.scrollWidth > wide.clientWidth) wide.tabIndex = 0;
    }
    document.querySelector("#public-tree [aria-current]")?.scrollIntoView({ block: "nearest" });
    this.reveal();
    addEventListener("hashchange", () => this.reveal());
  }

  private linkFootnotes(): void {
    const notes = new Map<string, HTMLElement>();
    for (const note of this.querySelectorAll<HTMLElement>(".footnote")) {
      notes.set(note.dataset.label?.toLowerCase() ?? "", note);
    }
    for (const reference of this.querySelectorAll<HTMLElement>(".footnote-ref")) {
      const id = notes.get(reference.dataset.label?.toLowerCase() ?? "")?.querySelector("p")?.dataset.id;
      if (id) reference.replaceChildren(element("a", { href: `#${id}` }, reference.textContent));
    }
  }

  private reveal(): void {
    const name = linkedName();
    if (!name) return;
    const blocks = [...this.querySelectorAll<HTMLElement>("[data-id]")];
    const block =
      blocks.find(({ dataset }) => dataset.id === name) ??
      blocks.find(({ tagName, textContent }) => /^H\d$/.test(tagName) && lettersOf(textContent) === lettersOf(name));
    this.querySelector(".linked")?.classList.remove("linked");
    block?.classList.add("linked");
    block?.scrollIntoView();
  }
}

customElements.define("stet-public", PublicContent);
