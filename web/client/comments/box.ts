import type { Entry } from "../menus/list";
import type { Member } from "../menus/members";
import { lookUp } from "../menus/pages";
import { Shelf } from "../sync/shelf";
import { t } from "../words";
import { AtList } from "../workspace/at-list";
import { announce, closest, isComposing } from "../workspace/screen";

async function mentionEntries(query: string, put: (text: string) => void): Promise<Entry[]> {
  const members = await lookUp<Member>("members", query);
  return members.map(({ id, name, email }) => {
    // The server finds a member by name, unless two share it or Markdown would read something into it.
    const isPlain = members.filter((other) => other.name === name).length === 1 && /^[\p{L}\p{N} '.-]+$/u.test(name);
    const text = isPlain ? `@${name}` : `[@${name.replace(/[!-/:-@[-`{-~]/g, "\\$&")}](mention:${id})`;
    return { label: name, icon: "user", hint: email, run: () => put(text) };
  });
}

const drafts = new Shelf<string>(sessionStorage, `stet:comment:${document.body.dataset.member}:`);
const draftKey = (field: HTMLTextAreaElement) => field.dataset.draft ?? "";

/** `<stet-comment-box>`: a form for a comment. Until it is sent, its text outlives the form and a reload. */
class CommentBox extends HTMLElement {
  private isSetUp = false;
  /** What the request under way holds. More may be typed before it is answered. */
  private sent = "";

  connectedCallback(): void {
    if (this.isSetUp) return;
    this.isSetUp = true;
    const body = this.querySelector("[name=body]") as HTMLTextAreaElement;
    const mentions = new AtList(body, {
      label: t("Mention"),
      ifNone: t("No member has that name"),
      entries: mentionEntries,
      place: (list) => body.after(list),
    });
    for (const field of this.fields) {
      field.value = drafts.get(draftKey(field)) ?? field.value;
      field.addEventListener("input", () => drafts.put(draftKey(field), field.value));
    }
    this.addEventListener("keydown", (event) => {
      if (!(event.target instanceof HTMLTextAreaElement) || isComposing(event)) return;
      if (event.target === body && mentions.handleKey(event)) return;
      if (event.key === "Escape") announce("stet:dismissed", this);
      else if (this.sends(event)) body.form?.requestSubmit();
      else return;
      event.preventDefault();
    });
    // Losing the focus would close the list of members, and move the button away from under the pointer.
    this.addEventListener("mousedown", (event) => closest(event, "button") && event.preventDefault());
    this.addEventListener("click", (event) => {
      if (!closest(event, "[data-cancels]")) return;
      this.forget();
      announce("stet:dismissed", this);
    });
    this.addEventListener("htmx:before:request", () => (this.sent = body.value));
    this.addEventListener("stet:posted", () => {
      const since = body.value.startsWith(this.sent) ? body.value.slice(this.sent.length) : body.value;
      this.forget();
      body.value = since;
      mentions.close();
    });
  }

  private get fields(): HTMLTextAreaElement[] {
    return [...this.querySelectorAll("textarea")];
  }

  /** A phone's Enter, and Enter in suggested text, break the line. */
  private sends({ key, shiftKey, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
    const breaks =
      shiftKey || matchMedia("(pointer: coarse)").matches || (target as HTMLTextAreaElement).name !== "body";
    return key === "Enter" && (ctrlKey || metaKey || !breaks);
  }

  private forget(): void {
    for (const field of this.fields) drafts.remove(draftKey(field));
  }
}

customElements.define("stet-comment-box", CommentBox);
