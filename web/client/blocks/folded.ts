// Source that is not for readers. It is one labelled line until it is unfolded or the cursor enters it.
import type { Node } from "@tiptap/pm/model";
import type { NodeView } from "@tiptap/pm/view";
import { iconButton } from "../menus/controls";
import { commentIn, isDefinition } from "../schema/html-comment";
import { t } from "../words";
import { aroundContent, type Draw, drawn, main, tools } from "./view";

const longestGist = 200;

/** `gistOf` gives the few words that stand for a source, or null if it is not to be folded. */
function folded(node: Node, label: string, unfold: string, gistOf: (source: string) => string | null): NodeView {
  const { dom, contentDOM } = drawn(node);
  const folds = gistOf(node.textContent) !== null;
  const update = (next: Node) => {
    const gist = gistOf(next.textContent);
    if (!next.sameMarkup(node) || (gist !== null) !== folds) return false;
    // CSS draws these, so that selecting or searching the page finds only the source.
    if (gist !== null) Object.assign(dom.dataset, { label, gist: gist.slice(0, longestGist) });
    return true;
  };
  const toggle = iconButton("chevron-down", unfold, () => {
    toggle.ariaExpanded = String(dom.toggleAttribute("data-open"));
  });
  toggle.ariaExpanded = "false";
  dom.spellcheck = false;
  if (folds) dom.append(tools(main(toggle)));
  update(node);
  return { dom, contentDOM, update, ...aroundContent(contentDOM) };
}

const keysOf = (yaml: string) => (yaml.match(/^[^\s#:-][^:\n]*(?=:)/gm) ?? []).join(", ");

export const frontMatterView: Draw = (node) => folded(node, t("Front matter"), t("Show all front matter"), keysOf);

export const htmlView: Draw = (node) =>
  isDefinition(node.textContent)
    ? folded(node, t("Unused link"), t("Show the unused link"), commentIn)
    : folded(node, t("HTML comment"), t("Show the HTML comment"), commentIn);
