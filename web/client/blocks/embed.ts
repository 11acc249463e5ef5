import type { Editor } from "@tiptap/core";
import type { Attrs } from "@tiptap/pm/model";
import { element } from "../editor/element";
import { iconButton } from "../menus/controls";
import { atSelection, type PanelOptions } from "../menus/floating";
import { type Entries, openPicker } from "../menus/list";
import { pageEntries } from "../menus/pages";
import { isPagePath, route } from "../routes";
import { t } from "../words";
import { gapAt } from "./held";
import { ask, pageID } from "./server";
import { drawMathIn } from "./tex";
import { aroundContent, type Draw, drawn, main, openedBy, setAttributes, tools, watchScreen } from "./view";

// These characters would end the target in Markdown's ![[target|label]].
const syntax = /[[\]|]/g;

function pickTarget(editor: Editor, where: PanelOptions, pick: (attrs: Attrs) => void): void {
  function entries(query: string): Entries {
    if (!/^(https?:\/\/|\/d\/)\S+$/i.test(query) || !URL.canParse(query, location.href)) {
      return pageEntries(query, ({ id }) => pick({ target: route("Page", id), label: "" }));
    }
    const { origin, pathname, hash, href } = new URL(query, location.href);
    const here = origin === location.origin && isPagePath(pathname);
    const target = (here ? pathname + hash : href).replace(syntax, encodeURIComponent);
    const label = here ? (hash ? t("Embed this block") : t("Embed this page")) : t("Show a card for this link");
    return [{ label, icon: here ? "file" : "globe", run: () => pick({ target, label: "" }) }];
  }
  const placeholder = t("Find a page, or paste a link");
  openPicker(editor, {
    ...where,
    label: t("What to embed"),
    placeholder,
    ifNone: t("No page has that title"),
    entries,
  });
}

export function insertEmbed(editor: Editor): void {
  if (!editor.isEditable) return;
  pickTarget(editor, { anchor: atSelection(editor) }, (attrs) => {
    const { tr, schema, selection } = editor.state;
    editor.view.dispatch(tr.insert(gapAt(selection.$to), schema.node("embed", attrs)).scrollIntoView());
  });
}

/** Shows what the server renders for the target, afresh whenever it comes on screen or the reader returns to the tab. */
export const embedView: Draw = (node, editor, getPos) => {
  const { dom } = drawn(node);
  const body = element("div", { class: "embedded" }, element("span", { class: "embed-title" }, ...dom.childNodes));
  const change = iconButton("pencil", t("Change what is embedded"), () =>
    pickTarget(editor, openedBy(change), (attrs) => setAttributes(editor, getPos, attrs)),
  );
  dom.append(body, tools(editor.options.editable && main(change)));

  let [visible, shown] = [false, ""];
  async function refresh(): Promise<void> {
    if (!visible || document.hidden) return;
    const query = {
      target: node.attrs.target.slice(0, 4000),
      label: node.attrs.label.slice(0, 500),
      page: pageID(dom),
    };
    const html = await ask(route("Embed"), query).catch(() => shown);
    if (html === shown) return;
    body.innerHTML = shown = html;
    drawMathIn(body);
    for (const link of body.querySelectorAll("a")) if (link.origin !== location.origin) link.target = "_blank";
  }
  const unwatch = watchScreen(dom, (isVisible) => {
    visible = isVisible;
    void refresh();
  });
  const lifetime = new AbortController();
  for (const name of ["visibilitychange", "online"]) addEventListener(name, refresh, { signal: lifetime.signal });
  document.addEventListener("stet:titles", refresh, { signal: lifetime.signal });
  return {
    dom,
    destroy() {
      unwatch();
      lifetime.abort();
    },
    ...aroundContent(undefined, ".block-tools, .embed a, .embed-content"),
    ignoreMutation: () => true,
  };
};
