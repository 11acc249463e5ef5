import { schema } from "../client/schema";
import type { Json } from "./damage";
import { edit } from "./edits";
import * as make from "./pages";
import { several } from "./random";

function withoutDefaults(_key: string, json: Json): Json {
  if (!json?.type || !json.attrs) return json;
  const specs = (schema.nodes[json.type] ?? schema.marks[json.type])?.spec.attrs;
  const differs = ([name, value]: [string, unknown]) =>
    JSON.stringify(value) !== JSON.stringify(specs?.[name]?.default);
  const attrs = Object.entries(json.attrs).filter(differs);
  return { ...json, attrs: attrs.length > 0 ? Object.fromEntries(attrs) : undefined };
}

/** Steps as the editor writes them, and as the server should: without default attributes. */
export function jsonTrial() {
  const page = make.page();
  const steps = several(3, 3, () => edit(page)).flat();
  return { steps, brief: JSON.parse(JSON.stringify(steps, withoutDefaults)) };
}
