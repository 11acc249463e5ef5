import type { Editor } from "@tiptap/core";
import { selectedMeta, setMeta } from "../editor/arrange";
import { t } from "../words";
import { notify } from "../workspace/notices";
import { act } from "./act";
import { type Entry, matching } from "./list";

const mostTags = 32;
const longestTag = 64;
const tooMany = t("A block has at most %d tags. Remove one first.", mostTags);

/** The selected blocks' tags, then the page's other tags, and the new one that is being typed. */
export function tagEntries(editor: Editor, typed: string): Entry[] {
  if ([...typed].length > longestTag) throw new Error(t("A tag has at most %d characters.", longestTag));
  const own = (): string[][] => selectedMeta(editor.state.selection).map(({ node }) => node.attrs.tags);
  const isFull = (tag: string) => own().some((tags) => tags.length >= mostTags && !tags.includes(tag));
  const lists = own();
  const known = new Set(lists.flat());
  editor.state.doc.descendants((node) => {
    for (const tag of node.attrs.tags ?? []) known.add(tag);
    return !node.isTextblock;
  });

  function entry(tag: string): Entry {
    const checked = lists.every((tags) => tags.includes(tag));
    const change = (tags: string[]) => (checked ? tags.filter((other) => other !== tag) : [...new Set([...tags, tag])]);
    const run = () => (isFull(tag) ? notify(tooMany) : act(editor, (tr) => setMeta(tr, "tags", change), false));
    return { label: tag, icon: "tag", checked, keepsOpen: true, run };
  }

  const found = matching([...known].map(entry), typed);
  if (!typed) return found;
  if (isFull(typed) && found.length === 0) throw new Error(tooMany);
  const exact = known.has(typed) ? entry(typed) : { ...entry(typed), icon: "plus", hint: t("New tag") };
  return [exact, ...found.filter(({ label }) => label !== typed)];
}
