import type { Node, ResolvedPos } from "@tiptap/pm/model";

const plain = (block: Node) => block.textBetween(0, block.content.size, "", "\ufffc");

/** A cell has no id, and goes by its row's. */
const idAt = ($pos: ResolvedPos): string | null =>
  $pos.parent.isTextblock ? ($pos.parent.attrs.id ?? $pos.node(-1).attrs.id ?? null) : null;

/** The same place in an edited text; for a place within the edit, its end. */
function offsetIn(now: string, was: string, offset: number): number {
  if (now.startsWith(was.slice(0, offset))) return offset;
  let kept = 0;
  while (kept < was.length - offset && was.at(-kept - 1) === now.at(-kept - 1)) kept++;
  const place = now.length - kept;
  return /[\udc00-\udfff]/.test(now.charAt(place)) ? place + 1 : place;
}

/** Finds a place in a block's text again by the block's id, for when mapping has lost it. `near` is mapping's guess. */
export function locate($old: ResolvedPos, doc: Node, near: number): number | null {
  const id = idAt($old);
  if (id === null) return null;
  const column = $old.parent.attrs.id ? null : $old.index(-1);
  const $near = doc.resolve(near);
  let found: number | null = null;
  doc.descendants((node, pos, parent, index) => {
    if (found !== null || !node.isTextblock) return found === null;
    if (column === null ? node.attrs.id !== id : parent?.attrs.id !== id || index !== column) return false;
    found = $near.start() === pos + 1 ? near : pos + 1 + offsetIn(plain(node), plain($old.parent), $old.parentOffset);
    return false;
  });
  return found;
}
