import type { Node } from "@tiptap/pm/model";
import { EditorState, type Transaction } from "@tiptap/pm/state";
import { schema } from "../schema";
import type { Batch } from "./protocol";
import { Replica, syncPlugin } from "./replica";
import { Session, type SessionOptions } from "./session";
import type { Shelf } from "./shelf";

/** Unsent work. It holds the document too, because a rebase needs it to tell which steps still apply. */
export interface Draft {
  version: number;
  doc: unknown;
  batches: Batch[];
}

/** A node's JSON without default attributes, which would be most of it. */
function compact(node: Node): unknown {
  if (node.isInline) return node.toJSON();
  const specs = node.type.spec.attrs ?? {};
  const attrs = Object.entries(node.attrs).filter(([name, value]) => value !== specs[name]?.default);
  return { type: node.type.name, attrs: Object.fromEntries(attrs), content: node.children.map(compact) };
}

export function draftOf(replica: Replica): Draft {
  return { version: replica.version, doc: compact(replica.confirmed), batches: replica.allBatches() };
}

const lastSeq = (draft: Draft | null) => draft?.batches.at(-1)?.seq ?? 0;

/**
 * Sends a draft as `options.client` would have, then takes it off the shelf. The server
 * takes each batch once, so this is safe while the tab that wrote the draft, or another, does the same.
 */
export async function deliverDraft(draft: Draft, drafts: Shelf<Draft>, options: SessionOptions): Promise<void> {
  const host = {
    state: EditorState.create({ doc: schema.nodeFromJSON(draft.doc), plugins: [syncPlugin()] }),
    dispatch(tr: Transaction) {
      host.state = host.state.apply(tr);
    },
  };
  const replica = new Replica(host, draft.version);
  for (const batch of draft.batches) replica.restore(batch);
  const session = new Session(replica, options);
  await session.saved();
  session.connection.close();
  if (lastSeq(drafts.get(options.client)) <= lastSeq(draft)) drafts.remove(options.client);
}
