import { type Editor, getMarkRange, getMarkType } from "@tiptap/core";
import { type EditorState, TextSelection, type Transaction } from "@tiptap/pm/state";
import { route } from "../routes";
import { isSafeLink } from "../schema/address";
import { t } from "../words";
import { act } from "./act";
import { atSelection } from "./floating";
import { type Entries, type Entry, openPicker } from "./list";
import { type FoundPage, pageEntries } from "./pages";

/** The whole link at the cursor, or the one that the selection lies in. */
export function linkAt({ selection, schema }: EditorState) {
  const type = getMarkType("link", schema);
  const range = getMarkRange(selection.$from, type);
  const mark = range && type.isInSet(selection.$from.doc.nodeAt(range.from)?.marks ?? []);
  return range && mark && selection.to <= range.to ? { ...range, href: mark.attrs.href as string } : null;
}

/** Links the selection. With nothing selected, it first writes `text`. */
function link(editor: Editor, href: string, text: string): void {
  act(editor, (tr) => {
    const { from, empty, ranges } = tr.selection;
    const type = getMarkType("link", editor.schema);
    const title = linkAt(editor.state) && type.isInSet(tr.doc.nodeAt(from)?.marks ?? [])?.attrs.title;
    const mark = type.create({ href, title: title ?? "" });
    if (empty) tr.insertText(text).addMark(from, from + text.length, mark);
    else for (const { $from, $to } of ranges) tr.addMark($from.pos, $to.pos, mark);
    tr.setSelection(TextSelection.near(tr.selection.$to, -1));
  });
}

/** Links the selected words. With none, it writes a link that goes on showing the page's title when that changes. */
export function linkToPage(editor: Editor, { id, title }: FoundPage): void {
  const attrs = { target: route("Page", id), label: title === t("Untitled") ? "" : title };
  if (editor.state.selection.empty) act(editor, (tr) => tr.replaceSelectionWith(editor.schema.node("wikiLink", attrs)));
  else link(editor, attrs.target, title);
}

export function unlink(tr: Transaction, from = tr.selection.from, to = tr.selection.to): void {
  tr.removeMark(from, to, getMarkType("link", tr.doc.type.schema));
}

/** The address that was typed, completed if it lacks its scheme. Null for what can only be a title. */
function addressOf(typed: string): string | null {
  if (/\s/.test(typed)) return null;
  // A link to a page of this server must outlive a change of the server's name.
  if (typed.startsWith(location.origin + route("Page"))) return typed.slice(location.origin.length);
  if (/^[^@/:]+@[^@/]+\.\w+$/.test(typed)) return `mailto:${typed}`;
  if (/^(([\w-]+\.)+[a-z]{2,}(:\d+)?|[\w.-]+:\d{2,5})([/?#]|$)/i.test(typed) && !/^tel:/i.test(typed))
    return `https://${typed}`;
  return /^([a-z][a-z\d+.-]*:.|\.{0,2}\/|#.)/i.test(typed) ? typed : null;
}

function linkEntries(editor: Editor, typed: string, current?: string): Entries {
  const href = typed === current ? typed : addressOf(typed);
  const remove: Entry[] = current ? [{ label: t("Remove link"), icon: "unlink", run: () => act(editor, unlink) }] : [];
  const pages = () => pageEntries(typed, (page) => linkToPage(editor, page));
  if (!href) return pages().then((found) => (typed ? found : [...remove, ...found]));
  if (!isSafeLink(href) && href !== current) throw new Error(t("A link must begin with http, https, mailto or tel."));
  const address = { label: href, icon: "link", hint: t("Link"), run: () => link(editor, href, typed) };
  if (href === typed) return [address, ...remove];
  // "Node.js" reads as an address, and may be a title.
  return pages().then(
    (found) => [...found, address],
    () => [address],
  );
}

/** Asks where the selection, or the link at the cursor, should lead. */
export function editLink(editor: Editor): void {
  const { view } = editor;
  const current = linkAt(view.state);
  if (current)
    view.dispatch(view.state.tr.setSelection(TextSelection.create(view.state.doc, current.from, current.to)));
  const wasEmpty = view.state.selection.empty;
  openPicker(editor, {
    anchor: () => (view.state.selection.empty === wasEmpty ? atSelection(editor)() : null),
    label: t("Link"),
    placeholder: t("Paste an address or find a page"),
    value: current?.href,
    ifNone: t("No page has that title"),
    entries: (typed) => linkEntries(editor, typed, current?.href),
  });
}
