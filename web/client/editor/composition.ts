import type { Transaction } from "@tiptap/pm/state";
import type { EditorView } from "@tiptap/pm/view";

/**
 * Whether a change can be drawn without ending a composition. ProseMirror spares the text node
 * that the input method writes in, but only while it finds that node's whole text in the same block.
 */
export function sparesComposition(view: EditorView, tr: Transaction): boolean {
  if (!view.composing) return true;
  const [was, now] = [view.state.selection.$head, tr.selection.$head];
  if (was.depth !== now.depth) return false;
  for (let depth = 1; depth <= was.depth; depth++) if (!was.node(depth).sameMarkup(now.node(depth))) return false;
  if (was.parent.eq(now.parent)) return true;
  const written = getSelection()?.focusNode?.nodeValue;
  const run = (at: typeof was) => at.parent.childBefore(at.parentOffset).node;
  return !!written && !!run(now)?.text?.includes(written) && !!run(was)?.sameMarkup(run(now) ?? was.parent);
}
