// Prints the schema as the JSON that the server embeds.
import type { AttributeSpec, ContentMatch } from "@tiptap/pm/model";
import type { Validator } from "./attribute";
import { schema } from "./index";

function attrs(specs: Record<string, AttributeSpec> = {}) {
  return Object.entries(specs).map(([name, spec]) => ({ name, ...(spec.validate as Validator).rule }));
}

function automaton(start: ContentMatch) {
  const states = [start];
  const result = [];
  for (const state of states) {
    const next: Record<string, number> = {};
    for (let i = 0; i < state.edgeCount; i++) {
      const edge = state.edge(i);
      if (!states.includes(edge.next)) states.push(edge.next);
      next[edge.type.name] = states.indexOf(edge.next);
    }
    result.push({ end: state.validEnd, next });
  }
  return result;
}

const markTypes = Object.values(schema.marks);

const nodes = Object.values(schema.nodes).map((type) => ({
  name: type.name,
  inline: type.isInline,
  leaf: type.isLeaf,
  inlineContent: type.inlineContent,
  code: type.spec.code === true,
  marks: markTypes.filter((mark) => type.allowsMarkType(mark)).map((mark) => mark.name),
  attrs: attrs(type.spec.attrs),
  content: automaton(type.contentMatch),
}));

const marks = markTypes.map((type) => ({
  name: type.name,
  attrs: attrs(type.spec.attrs),
  excludes: markTypes.filter((other) => type.excludes(other)).map((other) => other.name),
}));

const lines = (types: object[]) => types.map((type) => JSON.stringify(type)).join(",\n");
console.log(`{"nodes":[\n${lines(nodes)}\n],"marks":[\n${lines(marks)}\n]}`);
