import type { Editor } from "@tiptap/core";
import { element } from "../editor/element";
import { iconButton } from "../menus/controls";
import { type Entry, matching, openPicker } from "../menus/list";
import { route } from "../routes";
import { t } from "../words";
import { diagramView } from "./diagram";
import { highlighted } from "./highlight";
import { ask } from "./server";
import { aroundContent, type Draw, drawn, type GetPos, main, openedBy, setAttributes, tools } from "./view";

interface Language {
  name: string;
  aliases: string[];
}

const ownLanguages: Language[] = [
  { name: t("Plain text"), aliases: ["", "text", "纯文本"] },
  { name: t("Mermaid diagram"), aliases: ["mermaid"] },
];

const common = "bash c c++ css go html java javascript json markdown python rust sql typescript yaml".split(" ");
const rarity = ({ name }: Language) => Number(!common.includes(name.toLowerCase()));

let languages: Language[] | undefined;

/** The language in such info strings as "go", "rust,ignore" and "{.python .input}". */
const languageOf = (info: string) => info.match(/[^\s{}.,:][^\s{},:]*/)?.[0] ?? "";

function pickLanguage(editor: Editor, getPos: GetPos, button: HTMLElement, current: string): void {
  const entry = ({ name, aliases }: Language): Entry => ({
    label: name,
    aliases,
    checked: aliases.includes(current.toLowerCase()),
    run: () => setAttributes(editor, getPos, { language: aliases.find((a) => a === name.toLowerCase()) ?? aliases[0] }),
  });
  async function entries(query: string): Promise<Entry[]> {
    languages ??= await ask(route("Languages")).then(JSON.parse, () => undefined);
    const found = matching(
      [...ownLanguages, ...(languages ?? []).toSorted((a, b) => rarity(a) - rarity(b))].map(entry),
      query,
    );
    return found.length > 0 || query.includes("`") ? found : [entry({ name: t("Use “%s”", query), aliases: [query] })];
  }
  openPicker(editor, { ...openedBy(button), label: t("Find a language"), entries });
}

// The clipboard API is missing from a site that is served over plain HTTP, but a copy event works everywhere.
function copyText(text: string): void {
  const write = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("copy", write, true);
  document.execCommand("copy");
  removeEventListener("copy", write, true);
}

function codeTools(editor: Editor, getPos: GetPos, language: string): HTMLElement {
  // Its name is drawn by CSS, so that selecting or searching the page finds only the code.
  const name = language || t("Plain text");
  const picker = element("button", { type: "button", class: "language", "data-name": name });
  Object.assign(picker, { ariaLabel: t("Language: %s", name), disabled: !editor.options.editable });
  picker.onclick = () => pickLanguage(editor, getPos, picker, language);
  const copy = iconButton("copy", t("Copy code"), () => {
    copyText(editor.state.doc.nodeAt(getPos() ?? 0)?.textContent ?? "");
    copy.classList.add("done");
    setTimeout(() => copy.classList.remove("done"), 1500);
  });
  return tools(main(picker), copy);
}

export const codeView: Draw = (node, editor, getPos) => {
  const language = languageOf(node.attrs.language);
  if (language.toLowerCase() === "mermaid") {
    const view = diagramView(node, editor, getPos);
    view.dom.append(codeTools(editor, getPos, language));
    return view;
  }
  const { dom, contentDOM } = drawn(node);
  dom.spellcheck = false;
  dom.append(codeTools(editor, getPos, language));
  const colours = language ? highlighted(editor, dom, getPos) : undefined;
  let shown = node;
  return {
    dom,
    contentDOM,
    update(next) {
      if (!next.sameMarkup(shown)) return false;
      if (next !== shown) colours?.changed();
      shown = next;
      return true;
    },
    destroy: () => colours?.destroy(),
    ...aroundContent(contentDOM),
  };
};
