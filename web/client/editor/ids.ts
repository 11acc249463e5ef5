import { type Attrs, Fragment, type Node } from "@tiptap/pm/model";
import { Plugin, type Transaction } from "@tiptap/pm/state";
import { AddMarkStep, Mapping, RemoveMarkStep, ReplaceStep, type Step } from "@tiptap/pm/transform";
import { blankMeta, hasMeta } from "../schema/meta";
import { isRemote } from "../sync/replica";

const alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

export function newID(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(10)), (n) => alphabet[n % alphabet.length]).join("");
}

export function freshMeta(): Attrs {
  return { ...blankMeta, id: newID() };
}

/** A copy of blocks in which each has a new id. */
export function withNewIDs(blocks: Fragment): Fragment {
  const copy = (node: Node) => {
    const attrs = hasMeta(node.type) ? { ...node.attrs, id: newID() } : node.attrs;
    return node.type.create(attrs, node.isTextblock ? node.content : withNewIDs(node.content));
  };
  return Fragment.from(blocks.content.map(copy));
}

export interface Placed {
  node: Node;
  pos: number;
}

function blocksByID(doc: Node): Map<string | null, Placed[]> {
  const blocks = new Map<string | null, Placed[]>();
  doc.descendants((node, pos) => {
    if (hasMeta(node.type)) {
      const same = blocks.get(node.attrs.id);
      if (same) same.push({ node, pos });
      else blocks.set(node.attrs.id, [{ node, pos }]);
    }
    return !node.isTextblock;
  });
  return blocks;
}

function makesNoBlock(step: Step): boolean {
  if (step instanceof ReplaceStep) return step.slice.content.firstChild?.isInline ?? true;
  return step instanceof AddMarkStep || step instanceof RemoveMarkStep;
}

/** Of several blocks with one id, the one in which the original's text now begins. */
function heir(rivals: Placed[], original: Placed | undefined, mapping: Mapping): Placed | undefined {
  if (!original) return rivals[0];
  const start = mapping.map(original.pos + 1, original.node.content.size > 0 ? 1 : -1);
  return rivals.find(({ node, pos }) => pos < start && start <= pos + node.nodeSize) ?? rivals[0];
}

function repair(tr: Transaction, before: Node, mapping: Mapping): void {
  let originals: Map<string | null, Placed[]> | undefined;
  for (const [id, rivals] of blocksByID(tr.doc)) {
    if (id !== null && rivals.length === 1) continue;
    originals ??= blocksByID(before);
    const keeper = id === null ? undefined : heir(rivals, originals.get(id)?.[0], mapping);
    for (const { node, pos } of rivals.filter((rival) => rival !== keeper)) {
      // The empty half of a split has none of the text that the metadata describes.
      const attrs = node.isTextblock && node.content.size === 0 ? freshMeta() : { id: newID() };
      for (const [name, value] of Object.entries(attrs)) {
        if (node.attrs[name] !== value) tr.setNodeAttribute(pos, name, value);
      }
    }
  }
}

/** Gives each block that a local change made or copied an id of its own. Typing within a block skips the search. */
export function uniqueIDs(): Plugin {
  return new Plugin({
    appendTransaction(transactions, before, state) {
      if (transactions.some(isRemote) || transactions.every((tr) => tr.steps.every(makesNoBlock))) return null;
      const { tr } = state;
      repair(tr, before.doc, new Mapping(transactions.flatMap(({ mapping }) => mapping.maps)));
      return tr.docChanged ? tr.setStoredMarks(state.storedMarks) : null;
    },
  });
}

/** The ids of the blocks whose own content lies between two positions. */
export function idsBetween(doc: Node, from: number, to: number): string[] {
  const ids: string[] = [];
  doc.nodesBetween(from, to, (node, pos) => {
    const end = pos + node.nodeSize;
    // A selection that only reaches a block's edge, as a triple click does, holds none of its text.
    const grazed = node.isTextblock && node.content.size > 0 && (to === pos + 1 || from === end - 1);
    const partOfTable = node.type.name === "table" && (from > pos || to < end);
    if (node.attrs.id && !grazed && !partOfTable) ids.push(node.attrs.id);
    return !node.isTextblock;
  });
  return ids;
}
