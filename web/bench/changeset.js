// The peer of the diff. It is handed the edit's steps, which Stet's diff does without.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { ChangeSet, simplifyChanges } from "@tiptap/pm/changeset";
import { Step, Transform } from "@tiptap/pm/transform";
import { schema } from "../client/schema";

const warmUps = 5;

const { before, steps, count } = JSON.parse(readFileSync(0, "utf8"));
const edit = new Transform(schema.nodeFromJSON(before));
for (const step of steps) edit.step(Step.fromJSON(schema, step));

const samples = Array.from({ length: warmUps + count }, () => {
  const began = performance.now();
  const changes = simplifyChanges(
    ChangeSet.create(edit.before).addSteps(edit.doc, edit.mapping.maps).changes,
    edit.doc,
  );
  const took = performance.now() - began;
  assert.equal(new Set(changes.map(({ fromB }) => edit.doc.resolve(fromB).index(0))).size, steps.length);
  return took;
});
console.log(JSON.stringify(samples.slice(warmUps)));
