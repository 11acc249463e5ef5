import type { Editor } from "@tiptap/core";
import { closeHistory } from "@tiptap/pm/history";
import type { Transaction } from "@tiptap/pm/state";

export type Change = (tr: Transaction) => unknown;

/** Makes a change as one step of undo, apart from the typing before and after it. */
export function act({ view }: Editor, change: Change, scroll = true): void {
  const { tr } = view.state;
  if (!view.editable || change(tr) === false) return;
  view.dispatch(closeHistory(scroll ? tr.scrollIntoView() : tr));
  view.dispatch(closeHistory(view.state.tr));
}
