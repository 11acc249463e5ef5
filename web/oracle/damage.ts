// Steps that no editor would make, and the verdict on them.
import { Fragment, type Node, Slice } from "@tiptap/pm/model";
import { AttrStep, ReplaceAroundStep, ReplaceStep, Step } from "@tiptap/pm/transform";
import { schema } from "../client/schema";
import * as make from "./pages";
import { between, oneIn, pick, several } from "./random";

// biome-ignore lint/suspicious/noExplicitAny: ProseMirror's own type for its JSON
export type Json = any;

const positionKeys = ["from", "gapFrom", "gapTo", "to", "pos"];

function anySlice(): Slice {
  const source = make.page();
  if (oneIn(2)) return source.slice(...make.range(source), oneIn(2));
  const nonText = make.nodeTypes.filter((type) => !type.isText);
  const content = several(1, 2, () => {
    const type = pick(nonText);
    return type.create(null, type.isLeaf ? [] : several(0, 2, () => (oneIn(2) ? make.inline() : make.block(1))));
  });
  return new Slice(Fragment.from(content), between(0, 2), between(0, 2));
}

/** A step's JSON with something changed. It may still apply. */
export function damaged(step: Step, page: Node): Json {
  const json = step.toJSON();
  const key = pick([...positionKeys, "insert"].filter((name) => name in json));
  const replaces = step instanceof ReplaceStep || step instanceof ReplaceAroundStep;
  if (replaces && oneIn(3)) json.slice = anySlice().toJSON();
  else if (replaces && oneIn(4)) json.structure = !json.structure;
  else if (json.slice && oneIn(4)) json.slice[pick(["openStart", "openEnd"])] = between(-1, 3);
  else if (step instanceof AttrStep && oneIn(2)) json.value = pick([null, 0, 7, 1.5, "x", true, ["x"], [1], {}]);
  else if (key) json[key] = oneIn(4) ? between(-1, page.content.size + 1) : json[key] + between(-2, 2);
  return json;
}

/** Whether the server refuses a step on its face, where ProseMirror would not look. */
function malformed(json: Json, step: Step, page: Node): boolean {
  const positions: number[] = positionKeys.filter((key) => key in json).map((key) => json[key]);
  if (positions.some((pos, i) => pos < (positions[i - 1] ?? 0) || make.splitsCharacter(page, pos))) return true;
  if (step instanceof AttrStep) return !(step.attr in (page.nodeAt(step.pos)?.attrs ?? {}));
  if (!(step instanceof ReplaceStep || step instanceof ReplaceAroundStep)) return false;
  const { content, openStart, openEnd, size } = step.slice;
  const most = Slice.maxOpen(content);
  if (openStart < 0 || openEnd < 0 || openStart > most.openStart || openEnd > most.openEnd) return true;
  if (step instanceof ReplaceStep) return false;
  return step.insert < 0 || step.insert > size || make.splitsCharacter(page.copy(content), step.insert + openStart);
}

/** The step and the page that it leaves, or null if the server must refuse it. */
export function attempt(json: Json, page: Node): { step: Step; after: Node } | null {
  try {
    const step = Step.fromJSON(schema, json);
    const after = malformed(json, step, page) ? null : step.apply(page).doc;
    after?.check();
    return after && { step, after };
  } catch {
    return null;
  }
}
