import type { Attributes } from "@tiptap/core";
import type { Attrs, Node, NodeType } from "@tiptap/pm/model";
import { attribute, flag, from, present } from "./attribute";

export const priorities = ["low", "normal", "medium", "high", "critical"];

function readID(element: HTMLElement): unknown {
  return element.getAttribute("data-id")?.match(/^[\w-]{1,40}$/)?.[0];
}

function readTags(element: HTMLElement): unknown {
  try {
    return JSON.parse(element.getAttribute("data-tags") ?? "[]");
  } catch {
    return [];
  }
}

/** The attributes of every node that carries a block's id. */
export const meta = {
  id: attribute({ default: null, types: ["string", "null"] }, readID),
  priority: attribute({ default: "normal", types: ["string"], oneOf: priorities }, from("data-priority")),
  tags: attribute({ default: [], types: ["strings"] }, readTags),
  locked: flag("data-locked"),
} satisfies Attributes;

/** The id and metadata of a block that has none yet. */
export const blankMeta: Attrs = Object.fromEntries(Object.entries(meta).map(([name, spec]) => [name, spec.default]));

export function hasMeta(type: NodeType): boolean {
  return type.spec.attrs?.id !== undefined;
}

export function metaOf(node: Node): Attrs {
  const { id, priority, tags, locked } = node.attrs;
  return { id, priority, tags, locked };
}

export function metaHTML({ attrs }: Node): Record<string, string | null> {
  return {
    "data-id": attrs.id,
    "data-priority": attrs.priority === "normal" ? null : attrs.priority,
    "data-tags": attrs.tags.length > 0 ? JSON.stringify(attrs.tags) : null,
    // CSS can show an attribute as a chip, but cannot unpack JSON.
    "data-tag-list": attrs.tags.join(" · ") || null,
    "data-locked": present(attrs.locked),
  };
}
