import { DOMSerializer } from "@tiptap/pm/model";
import { schema } from "../client/schema";
import * as make from "./pages";

const voidTags = ["br", "hr", "img", "input"];
const escaped = (text: string) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

/** As much of an element as DOMSerializer uses. */
class Tag {
  readonly nodeType = 1;
  private attrs = "";
  private readonly children: unknown[] = [];

  constructor(private readonly name = "") {}

  setAttribute(name: string, value: unknown): void {
    this.attrs += ` ${name}="${escaped(String(value))}"`;
  }

  appendChild(child: unknown): void {
    this.children.push(child);
  }

  toString(): string {
    const content = this.children.join("");
    if (!this.name) return content;
    return `<${this.name}${this.attrs}>${voidTags.includes(this.name) ? "" : `${content}</${this.name}>`}`;
  }
}

const document = {
  createDocumentFragment: () => new Tag(),
  createElement: (name: string) => new Tag(name),
  createTextNode: (text: string) => ({ nodeType: 3, toString: () => escaped(text) }),
} as unknown as Document;

/** A page, and the HTML that the editor draws for it. */
export function htmlTrial() {
  const page = make.page();
  return { page, html: String(DOMSerializer.fromSchema(schema).serializeFragment(page.content, { document })) };
}
