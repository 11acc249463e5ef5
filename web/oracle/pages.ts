// Random pages. Attribute values come from the schema's own rules, so a new attribute is covered at once.
import type { AttributeSpec, Attrs, Mark, Node, NodeType } from "@tiptap/pm/model";
import { schema } from "../client/schema";
import type { Validator } from "../client/schema/attribute";
import { isWrapper } from "../client/schema/wrappers";
import { between, oneIn, pick, several } from "./random";

const words = ["a", "ship ", "Friday", "é", "周五", "发布。", "😀", "𠮷", "👩‍💻", "<b>&\"'"];
const addresses = [
  "https://example.com/a.png?b&c",
  "/files/abc",
  "notes/图.png",
  "javascript:go()",
  "data:text/html,a",
];

export const nodeTypes = Object.values(schema.nodes);
export const text = () => several(1, 3, () => pick(words)).join("");

export function value(name: string, spec: AttributeSpec): unknown {
  const { types, oneOf, min = 0, max = 0 } = (spec.validate as Validator).rule;
  const makers = {
    string: () => (oneOf ? pick(oneOf) : name === "href" || name === "src" ? pick(addresses) : text()),
    number: () => between(min, Math.min(max, min + 5)),
    boolean: () => oneIn(2),
    null: () => null,
    strings: () => several(0, 2, text),
    numbers: () => several(1, 2, () => between(1, 99)),
  };
  return makers[pick(types)]();
}

export function attrs(type: { spec: { attrs?: Record<string, AttributeSpec> } }): Attrs {
  const specs = Object.entries(type.spec.attrs ?? {});
  const chosen = specs.filter(() => oneIn(Math.max(specs.length, 2) - 1));
  return Object.fromEntries(chosen.map(([name, spec]) => [name, value(name, spec)]));
}

export function mark(): Mark {
  const type = oneIn(4) ? schema.mark("link").type : pick(Object.values(schema.marks));
  return type.create(attrs(type));
}

export function inline(): Node {
  const marks = several(0, oneIn(2) ? 2 : 0, mark).reduce<readonly Mark[]>((set, next) => next.addToSet(set), []);
  const leaves = nodeTypes.filter((type) => type.isInline && !type.isText);
  return oneIn(5) ? node(pick(leaves), 0).mark(marks) : schema.text(text(), marks);
}

export function block(depth: number): Node {
  const types = nodeTypes.filter((type) => type.isInGroup("block") && (depth > 0 || type.isTextblock));
  return node(oneIn(3) ? "paragraph" : pick(types), depth);
}

export function node(kind: NodeType | string, depth: number): Node {
  const type = typeof kind === "string" ? (schema.nodes[kind] as NodeType) : kind;
  return type.createChecked(attrs(type), content(type, depth));
}

function content(type: NodeType, depth: number): Node[] {
  const blocks = (low: number, high: number) => several(low, high, () => block(depth - 1));
  if (type.spec.code) return several(0, 2, () => schema.text(text()));
  if (type.isTextblock) return several(0, 3, inline);
  if (isWrapper(type)) return [node("paragraph", 0), ...blocks(0, 2)];
  if (type.name === "table") return several(1, 2, () => node("tableRow", 0));
  if (type.name === "tableRow") return several(1, 2, () => node(pick(["tableCell", "tableHeader"]), 0));
  if (type.name === "doc") return [...(oneIn(6) ? [node("frontMatter", 0)] : []), ...blocks(1, 4)];
  return [];
}

export const page = () => node("doc", 4);

export function splitsCharacter(parent: Node, pos: number): boolean {
  const $pos = parent.resolve(pos);
  return $pos.textOffset > 0 && /^[\udc00-\udfff]/.test($pos.nodeAfter?.text ?? "");
}

/** A position that an editor could use, near another if one is given. */
export function position(parent: Node, near?: number): number {
  const { size } = parent.content;
  const pos = near === undefined ? between(0, size) : Math.max(0, Math.min(size, near + between(-4, 4)));
  return splitsCharacter(parent, pos) ? pos - 1 : pos;
}

export function range(parent: Node, near?: number): [number, number] {
  const one = position(parent, near);
  const other = position(parent, oneIn(4) ? undefined : one);
  return [Math.min(one, other), Math.max(one, other)];
}
