import { DOMSerializer, Fragment, type ResolvedPos, type Schema, Slice } from "@tiptap/pm/model";
import { type Selection, TextSelection } from "@tiptap/pm/state";
import { isWrapper } from "../../schema/wrappers";
import { inCell } from "../tables";

function unwrapped(slice: Slice, $from: ResolvedPos, depth: number): Slice {
  const { content, openStart, openEnd } = slice;
  const first = content.firstChild;
  if (!first || openStart === 0 || !isWrapper(first.type)) return slice;
  const alone = content.childCount === 1 && openEnd > 0;
  const hasLead = $from.index(depth) === 0;
  if (hasLead && !(alone && first.childCount === 1)) return slice;
  const inner = unwrapped(new Slice(first.content, openStart - 1, alone ? openEnd - 1 : 0), $from, depth + 1);
  return new Slice(inner.content.append(content.cut(first.nodeSize)), inner.openStart, alone ? inner.openEnd : openEnd);
}

/** Leaves out the items, quotes and cells that a selection of text only happens to be in. */
export function selected(slice: Slice, selection: Selection): Slice {
  const { $from, $to } = selection;
  if (!(selection instanceof TextSelection) || slice.openStart !== $from.depth) return slice;
  if (!inCell($from) || !$from.sameParent($to)) return unwrapped(slice, $from, 1);
  const text = $from.parent.content.cut($from.parentOffset, $to.parentOffset);
  return new Slice(Fragment.from($from.doc.type.schema.node("paragraph", null, text)), 1, 1);
}

/** The address of something on this site, as it works from anywhere. */
export const absolute = (address: string) => (/^\/(d|files)\//.test(address) ? location.origin + address : address);

/** Other programs expect a list's items in one `ul` or `ol`, and addresses in full. */
class ForOthers extends DOMSerializer {
  override serializeFragment(...args: Parameters<DOMSerializer["serializeFragment"]>) {
    const dom = super.serializeFragment(...args);
    const [, , parent] = args;
    if (parent) return dom;
    for (const list of dom.querySelectorAll(":is(ul + ul, ol + ol)")) {
      const previous = list.previousElementSibling;
      if (previous?.getAttribute("start") !== list.getAttribute("start")) continue;
      previous?.append(...list.children);
      list.remove();
    }
    for (const name of ["href", "src"]) {
      for (const own of dom.querySelectorAll(`[${name}^="/"]`))
        own.setAttribute(name, absolute(own.getAttribute(name) ?? ""));
    }
    return dom;
  }
}

export function htmlSerializer(schema: Schema): DOMSerializer {
  const { nodes, marks } = DOMSerializer.fromSchema(schema);
  return new ForOthers(nodes, marks);
}
