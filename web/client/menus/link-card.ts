import type { Editor } from "@tiptap/core";
import { type Destination, destinationOf } from "../blocks/destinations";
import { element } from "../editor/element";
import { isPagePath } from "../routes";
import { isRemote } from "../sync/replica";
import { t } from "../words";
import { closest } from "../workspace/screen";
import { act } from "./act";
import { iconButton } from "./controls";
import { atElement, openPanel, type Panel } from "./floating";
import { editLink, linkAt, unlink } from "./link-editor";
import { follow } from "./navigate";

const hoverDelay = 350;

/** Shows where a link leads, with buttons to open, edit and remove it, when the pointer or the cursor rests on it. */
export function attachLinkCard(editor: Editor): void {
  const { view } = editor;
  let shown: { link: HTMLElement; panel: Panel } | undefined;
  let timer: number | undefined;

  function card(link: HTMLElement): HTMLElement {
    const href = link.getAttribute("href") ?? link.dataset.href ?? "";
    const inLink = (then: () => void) => () => {
      editor.commands.setTextSelection(view.posAtDOM(link, 0));
      view.focus();
      show(null);
      then();
    };
    const remove = () => act(editor, (tr) => unlink(tr, tr.selection.from, linkAt(view.state)?.to));
    const inside = isPagePath(href);
    const name = element("span", { class: "clipped", title: href }, inside ? t("A page of this workspace") : href);
    // The link's own words may be a title that the page no longer has.
    const rename = (to?: Destination) => name.replaceChildren(to ? to.title || t("Untitled") : t("Missing page"));
    if (inside) destinationOf(href).then(rename, () => {});
    return element(
      "div",
      { class: "toolbar link-card", role: "group", "aria-label": t("Link") },
      name,
      iconButton("arrow-up-right", t("Open link"), () => follow(href), "Alt-Enter"),
      iconButton(
        "pencil",
        t("Edit link"),
        inLink(() => editLink(editor)),
        "Mod-k",
      ),
      iconButton("unlink", t("Remove link"), inLink(remove)),
    );
  }

  function show(link: HTMLElement | null | undefined): void {
    clearTimeout(timer);
    if (shown?.link === link) return;
    shown?.panel.close();
    if (!link?.isConnected || !view.editable || !view.state.selection.empty) return;
    const panel = openPanel(editor, card(link), { anchor: atElement(link), onClose: () => (shown = undefined) });
    panel.element.onpointerenter = () => clearTimeout(timer);
    panel.element.onpointerleave = () => showSoon(null);
    shown = { link, panel };
  }

  function showSoon(link: HTMLElement | null): void {
    clearTimeout(timer);
    if (link || shown) timer = setTimeout(() => show(link), hoverDelay);
  }

  view.dom.addEventListener("mouseover", (event) => showSoon(event.buttons ? null : closest(event, "a")));
  view.dom.addEventListener("mouseleave", () => showSoon(null));
  editor.on("transaction", ({ transaction }) => {
    if (isRemote(transaction) || !(transaction.docChanged || transaction.selectionSet)) return;
    const { $from } = view.state.selection;
    const isInLink = !transaction.docChanged && $from.marks().some(({ type }) => type.name === "link");
    const node = isInLink ? view.domAtPos($from.pos, 1).node : null;
    show((node instanceof Element ? node : node?.parentElement)?.closest("a"));
  });
}
