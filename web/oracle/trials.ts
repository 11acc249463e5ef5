import type { Node } from "@tiptap/pm/model";
import { Mapping, type Step, Transform } from "@tiptap/pm/transform";
import * as collab from "prosemirror-collab";
import { attempt, damaged } from "./damage";
import { edit } from "./edits";
import * as make from "./pages";
import { between, oneIn, several } from "./random";

/** A run of steps, sound and damaged, each tried on the page that the last good one left. */
export function stepsTrial() {
  const start = make.page();
  let page = start;
  const tries: object[] = [];
  const tryStep = (json: unknown) => {
    const outcome = attempt(json, page);
    const inverse = outcome?.step.invert(page);
    tries.push({ json, after: outcome?.after, inverse });
    return outcome?.after;
  };
  while (tries.length < 12) {
    for (const step of edit(page)) {
      const after = tryStep(damaged(step, page));
      if (after) {
        page = after;
        break;
      }
      page = tryStep(step.toJSON()) ?? page;
    }
  }
  return { page: start, tries };
}

function session(page: Node, edits: number, near?: number): Transform {
  const tr = new Transform(page);
  for (let i = 0; i < edits; i++) {
    for (const step of edit(tr.doc, near)) {
      const odd = oneIn(8) && attempt(damaged(step, tr.doc), tr.doc);
      if (odd && attempt(odd.step.invert(tr.doc).toJSON(), odd.after)?.after.eq(tr.doc)) {
        tr.step(odd.step);
        break;
      }
      tr.step(step);
    }
  }
  return tr;
}

interface Unconfirmed {
  step: Step;
  inverted: Step;
}

// The package exports this, but leaves it out of its types.
const { rebaseSteps } = collab as unknown as {
  rebaseSteps(steps: Unconfirmed[], over: Step[], tr: Transform): Unconfirmed[];
};

/** One client's unconfirmed steps, rebased over several commits in turn. */
export function rebaseTrial() {
  const start = make.page();
  const near = oneIn(4) ? undefined : make.position(start);
  const own = session(start, between(1, oneIn(10) ? 40 : 8), near);
  let unconfirmed = own.steps.map((step, i) => ({ step, inverted: step.invert(own.docs[i] as Node) }));
  let [confirmed, shown] = [start, own.doc];
  const commits = several(1, 3, () => {
    const commit = session(confirmed, between(1, 3), near);
    const tr = new Transform(shown);
    unconfirmed = rebaseSteps(unconfirmed, commit.steps, tr);
    const mapping = new Mapping(commit.mapping.maps);
    const lands = (side: number) => Array.from({ length: confirmed.content.size + 1 }, (_, i) => mapping.map(i, side));
    const landings = [lands(-1), lands(1)];
    [confirmed, shown] = [commit.doc, tr.doc];
    return { steps: commit.steps, landings, rebased: unconfirmed.map(({ step }) => step), after: shown };
  });
  return { page: start, steps: own.steps, commits };
}
