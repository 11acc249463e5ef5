// The characters that open a menu as they are typed, and what has been typed after them since.
import { type EditorState, PluginKey, type StateField, type Transaction } from "@tiptap/pm/state";
import { ReplaceStep } from "@tiptap/pm/transform";

const triggers = [
  // Within a Chinese sentence 、 is a comma, and within a word or a path / is itself.
  { menu: "blocks", find: /(?<=^|[\s。，；：！？])[/／]$|(?<=^|\s)、$/ },
  { menu: "pages", find: /(?<!!)(\[\[|【【)$/ },
  { menu: "members", find: /(?<![\w.+/-])[@＠]$/ },
] as const;

export interface Trigger {
  menu: (typeof triggers)[number]["menu"];
  /** Where the characters that opened the menu begin, and what they are. */
  from: number;
  opening: string;
  query: string;
}

const longestQuery = 80;

export const triggerKey = new PluginKey<Trigger | null>("trigger");

function typedTrigger(tr: Transaction, { selection: { $to, empty } }: EditorState): Trigger | null {
  const [step] = tr.steps;
  const typed = step instanceof ReplaceStep ? step.slice.content.firstChild : null;
  if (!typed?.text || !empty || tr.getMeta("uiEvent") !== "input") return null;
  if ($to.parent.type.spec.code || typed.marks.some(({ type }) => type.spec.code)) return null;
  const before = $to.parent.textBetween(Math.max(0, $to.parentOffset - 3), $to.parentOffset, "", " ");
  for (const { menu, find } of triggers) {
    const opening = before.match(find)?.[0];
    if (opening) return { menu, from: $to.pos - opening.length, opening, query: "" };
  }
  return null;
}

function followed(trigger: Trigger, tr: Transaction, { doc, selection }: EditorState): Trigger | null {
  // An input method may replace the opening along with what follows it, so the text decides whether it is still there.
  const from = tr.mapping.map(trigger.from, 1);
  const { to, $to } = selection;
  if (from < $to.start() || selection.from < from || to > from + longestQuery) return null;
  const text = doc.textBetween(from, to, "", "\n");
  const query = text.slice(trigger.opening.length);
  return text.startsWith(trigger.opening) && !/^\s|\n/.test(query) ? { ...trigger, from, query } : null;
}

export const triggerState: StateField<Trigger | null> = {
  init: () => null,
  apply(tr, trigger, _, state) {
    if (tr.getMeta(triggerKey) === null) return null;
    const still = trigger && followed(trigger, tr, state);
    // A page's title may hold a slash or an at sign.
    return still?.menu === "pages" ? still : (typedTrigger(tr, state) ?? still);
  },
};
