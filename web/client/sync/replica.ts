import type { Node } from "@tiptap/pm/model";
import type { EditorState, Transaction } from "@tiptap/pm/state";
import { Mapping, Step, type StepMap, Transform } from "@tiptap/pm/transform";
import { collab, receiveTransaction, sendableSteps } from "prosemirror-collab";
import type { Batch, Cursor } from "./protocol";
import { typedText } from "./typed";

/** An editor view, or anything else that holds a state with `syncPlugin` in it. */
export interface Host {
  readonly state: EditorState;
  dispatch(tr: Transaction): void;
}

const self = "self";
const rememberedCommits = 2000;

export const syncPlugin = () => collab({ clientID: self });

/** Whether a transaction is the server's doing. Plugins must not answer one with steps: every browser would. */
export function isRemote(tr: Transaction): boolean {
  return (tr.getMeta("appendedTransaction") ?? tr).getMeta("remote") === true;
}

function apply(doc: Node, steps: readonly Step[]): Transform {
  return steps.reduce((transform, step) => transform.step(step), new Transform(doc));
}

/** A browser's copy of a page: the server's document at a version, and numbered batches of steps on top of it. */
export class Replica {
  confirmed: Node;
  private lastSeq = 0;
  private readonly recent: StepMap[][] = [];
  // A rebase rewrites steps but keeps the transaction that each came from, so that is what ties a step to its batch.
  private readonly seqOf = new WeakMap<Transaction, number>();

  constructor(
    private readonly host: Host,
    public version: number,
  ) {
    this.confirmed = host.state.doc;
  }

  get unconfirmed(): readonly Step[] {
    return sendableSteps(this.host.state)?.steps ?? [];
  }

  /** The first batch, as it stands at `version`. */
  nextBatch(): Batch | undefined {
    if (this.numbered().length === 0) this.seal();
    return this.numbered(1)[0];
  }

  /** Puts every step in a batch. A batch never grows, so whoever sends it, and however often, it means the same. */
  allBatches(): Batch[] {
    this.seal();
    return this.numbered();
  }

  restore({ seq, steps }: Batch): void {
    const tr = this.parse(steps).reduce((tr, step) => tr.step(step), this.host.state.tr);
    this.seqOf.set(tr, seq);
    this.host.dispatch(tr);
  }

  /** Takes in a commit; `ownSeq` is set if this client sent it. Returns typed text that could not be kept. */
  receive(json: unknown[], ownSeq?: number): string {
    const steps = this.parse(json);
    const confirmed = apply(this.confirmed, steps).doc;
    const [first] = ownSeq === undefined ? [] : this.numbered(1);
    let lost = "";
    if (!first || first.seq !== ownSeq) lost = this.rebase(steps);
    else if (JSON.stringify(first.steps) === JSON.stringify(steps)) this.confirm(steps);
    else lost = this.rollBack() + this.rebase(steps);

    this.confirmed = this.unconfirmed.length > 0 ? confirmed : this.host.state.doc;
    this.version++;
    if (this.recent.push(steps.map((step) => step.getMap())) > rememberedCommits) this.recent.shift();
    return lost;
  }

  /** Returns to the server's document, and gives back the text that this takes out. */
  rollBack(): string {
    const steps = this.unconfirmed;
    const lost = typedText(this.host.state.doc, steps);
    const { docs } = apply(this.confirmed, steps);
    const inverses = docs.flatMap((doc, i) => steps[i]?.invert(doc) ?? []).reverse();
    this.dispatch(inverses.reduce((tr, step) => tr.step(step), this.host.state.tr));
    // The steps and their inverses add up to nothing, so the server need not hear of them.
    this.confirm(this.unconfirmed);
    return lost;
  }

  /** Maps the server's document at a recent version to the present one. */
  mappingFrom(version: number): Mapping | null {
    const behind = this.version - version;
    if (behind < 0 || behind > this.recent.length) return null;
    const commits = this.recent.slice(this.recent.length - behind).flat();
    return new Mapping([...commits, ...this.unconfirmed.map((step) => step.getMap())]);
  }

  /** The selection, in the server's document. */
  cursor(): Cursor {
    const back = new Mapping(this.unconfirmed.map((step) => step.getMap())).invert();
    const { anchor, head } = this.host.state.selection;
    return { version: this.version, anchor: back.map(anchor), head: back.map(head) };
  }

  private seal(): void {
    const fresh = sendableSteps(this.host.state)?.origins.filter((origin) => !this.seqOf.has(origin)) ?? [];
    if (fresh.length > 0) this.lastSeq++;
    for (const origin of fresh) this.seqOf.set(origin, this.lastSeq);
  }

  private numbered(most = Number.POSITIVE_INFINITY): Batch[] {
    const { steps = [], origins = [] } = sendableSteps(this.host.state) ?? {};
    const batches: Batch[] = [];
    for (const [i, origin] of origins.entries()) {
      const seq = this.seqOf.get(origin);
      if (seq === undefined) break;
      if (batches.at(-1)?.seq !== seq) {
        if (batches.length === most) break;
        batches.push({ seq, steps: [] });
      }
      batches.at(-1)?.steps.push(steps[i]);
    }
    return batches;
  }

  private rebase(over: Step[]): string {
    const { state } = this.host;
    const before = this.unconfirmed;
    const tr = receiveTransaction(state, over, [], { mapSelectionBackward: true });
    this.dispatch(tr.setStoredMarks(state.storedMarks));
    return this.unconfirmed.length < before.length ? typedText(state.doc, before, tr.mapping) : "";
  }

  private confirm(steps: readonly Step[]): void {
    this.dispatch(receiveTransaction(this.host.state, steps, Array(steps.length).fill(self)));
  }

  private parse(json: unknown[]): Step[] {
    return json.map((step) => Step.fromJSON(this.host.state.schema, step));
  }

  private dispatch(tr: Transaction): void {
    this.host.dispatch(tr.setMeta("remote", true).setMeta("addToHistory", false));
  }
}
