import type { Editor } from "@tiptap/core";
import { act } from "./act";
import type { Entry } from "./list";
import { lookUp } from "./pages";

export interface Member {
  id: string;
  name: string;
  email: string;
}

export async function memberEntries(editor: Editor, query: string): Promise<Entry[]> {
  const members = await lookUp<Member>("members", query);
  return members.map(({ id, name, email }) => {
    const mention = editor.schema.node("mention", { member: id, label: name });
    const run = () => act(editor, (tr) => tr.replaceSelectionWith(mention).insertText(" "));
    return { label: name, icon: "user", hint: email, run };
  });
}
