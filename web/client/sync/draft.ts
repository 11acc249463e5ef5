import type { Node } from "@tiptap/pm/model";
import { EditorState, type Transaction } from "@tiptap/pm/state";
import { schema } from "../schema";
import { Replica, syncPlugin } from "./replica";
import { Session, type SessionOptions } from "./session";

/** Unsent work. It holds the document too, because a rebase needs it to tell which steps still apply. */
export interface Draft {
  version: number;
  at?: number;
  doc: unknown;
  /** Each step with the seq of its edit. */
  steps: [number, unknown][];
}

/** A node's JSON without default attributes, which would be most of it. */
function compact(node: Node): unknown {
  if (node.isInline) return node.toJSON();
  const specs = node.type.spec.attrs ?? {};
  const attrs = Object.entries(node.attrs).filter(([name, value]) => value !== specs[name]?.default);
  return { type: node.type.name, attrs: Object.fromEntries(attrs), content: node.children.map(compact) };
}

export function draftOf({ at, replica: { version, confirmed, pending } }: Session): Draft {
  return { version, at, doc: compact(confirmed), steps: pending.map(({ seq, step }) => [seq, step.toJSON()]) };
}

export const lastSeq = (draft: Draft | null) => draft?.steps.at(-1)?.[0] ?? 0;

/**
 * Sends a draft as `options.client` would have. The server takes each edit once,
 * so this is safe while the tab that wrote the draft, or another, does the same.
 */
export async function deliverDraft(draft: Draft, options: SessionOptions): Promise<void> {
  const host = {
    state: EditorState.create({ doc: schema.nodeFromJSON(draft.doc), plugins: [syncPlugin()] }),
    dispatch(tr: Transaction) {
      host.state = host.state.apply(tr);
    },
  };
  const replica = new Replica(host, draft.version);
  replica.restore(draft.steps);
  const session = new Session(replica, { ...options, at: draft.at });
  await session.saved();
  session.close();
}
