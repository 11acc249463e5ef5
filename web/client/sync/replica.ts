import type { Node, ResolvedPos } from "@tiptap/pm/model";
import {
  type EditorState,
  NodeSelection,
  Plugin,
  PluginKey,
  Selection,
  TextSelection,
  type Transaction,
} from "@tiptap/pm/state";
import { Mapping, Step, type StepMap, Transform } from "@tiptap/pm/transform";
import { locate } from "./locate";
import type { Batch, Cursor } from "./protocol";
import { carry, type Range, textIn } from "./ranges";
import { type Pending, rebase } from "./rebase";
import { sliceOf } from "./redo";

/** An editor view, or anything else that holds a state with `syncPlugin` in it. */
export interface Host {
  readonly state: EditorState;
  dispatch(tr: Transaction): void;
}

interface Unsent {
  pending: readonly Pending[];
  lastSeq: number;
}

const key = new PluginKey<Unsent>("sync");
const rememberedCommits = 2000;
// A batch ends with the edit that takes it past either, so that it holds the page only briefly and fits a frame.
const batchSteps = 1000;
const batchSize = 100_000;

const pendingOf = (tr: Transform, seqOf: (i: number) => number): Pending[] =>
  tr.steps.map((step, i) => ({ seq: seqOf(i), step, inverted: step.invert(tr.docs[i] as Node) }));

/** Numbers local edits, and keeps their steps until the server confirms them. */
export const syncPlugin = () =>
  new Plugin<Unsent>({
    key,
    // Keeps the history from merging steps, so that it can follow a rebase.
    historyPreserveItems: true,
    state: {
      init: () => ({ pending: [], lastSeq: 0 }),
      apply(tr, unsent) {
        const pending: Pending[] | undefined = tr.getMeta(key);
        if (pending) return { ...unsent, pending };
        if (!tr.docChanged) return unsent;
        const sameEdit = tr.getMeta("sameEdit") || (tr.getMeta("appendedTransaction")?.docChanged && !isRemote(tr));
        const lastSeq = unsent.lastSeq + (sameEdit ? 0 : 1);
        return { pending: unsent.pending.concat(pendingOf(tr, () => lastSeq)), lastSeq };
      },
    },
  });

/** Whether a transaction is the server's doing. Plugins must not answer one with steps: every browser would. */
export function isRemote(tr: Transaction): boolean {
  return (tr.getMeta("appendedTransaction") ?? tr).getMeta("remote") === true;
}

/** Which of a transaction's steps, by index, someone else wrote. */
export const othersSteps = (tr: Transaction): Range | undefined => tr.getMeta("others");

/** Keeps the caret before what others type at it, and in its block when that is moved. */
function keepCaret(tr: Transaction, { selection, storedMarks }: EditorState): void {
  const follow = ($pos: ResolvedPos) => {
    const { pos, deletedAcross } = tr.mapping.mapResult($pos.pos, -1);
    return tr.doc.resolve((deletedAcross ? locate($pos, tr.doc, tr.mapping.map($pos.pos)) : null) ?? pos);
  };
  if (selection instanceof TextSelection) {
    tr.setSelection(TextSelection.between(follow(selection.$anchor), follow(selection.$head), -1));
  } else if (selection instanceof NodeSelection && !tr.doc.resolve(tr.mapping.map(selection.from)).nodeAfter) {
    // Mapping would throw: a step that was made again elsewhere can leave a place intact and its node gone.
    tr.setSelection(Selection.near(follow(selection.$from)));
  }
  tr.setStoredMarks(storedMarks);
}

/** A browser's copy of a page: the server's document at a version, and numbered edits on top of it. */
export class Replica {
  confirmed: Node;
  private readonly recent: StepMap[][] = [];

  constructor(
    private readonly host: Host,
    public version: number,
  ) {
    this.confirmed = host.state.doc;
  }

  get pending(): readonly Pending[] {
    return key.getState(this.host.state)?.pending ?? [];
  }

  /** The first edits, as they stand at `version`. */
  nextBatch(mostSteps = batchSteps): Batch | undefined {
    let batch: Batch | undefined;
    let size = 0;
    for (const { seq, step } of this.pending) {
      batch ??= { first: seq, seq, steps: [] };
      if (seq > batch.seq && (batch.steps.length >= mostSteps || size + sliceOf(step).size > batchSize)) break;
      batch.seq = seq;
      batch.steps.push(step);
      size += sliceOf(step).size;
    }
    return batch;
  }

  /** Takes up the steps that a draft holds, each with its seq. */
  restore(steps: [number, unknown][]): void {
    const tr = this.parse(steps.map(([, step]) => step)).reduce((tr, step) => tr.step(step), this.host.state.tr);
    this.host.dispatch(
      this.remote(
        tr,
        pendingOf(tr, (i) => steps[i]?.[0] ?? 0),
      ),
    );
  }

  /**
   * Takes in a run of others' commits, or one of this client's that ends with edit `ownSeq`. Returns
   * typed text that could not be kept, or null if `allow` turned the change down and nothing was done.
   */
  receive(commits: unknown[][], ownSeq = 0, allow?: (tr: Transaction) => boolean): string | null {
    const { state } = this.host;
    const { pending } = this;
    const parsed = commits.map((json) => this.parse(json));
    const steps = parsed.flat();
    const own = pending.filter(({ seq }) => seq <= ownSeq).map(({ step }) => step);
    const { tr } = state;
    let lost = "";
    if (ownSeq > 0 && JSON.stringify(own) === JSON.stringify(steps)) {
      this.remote(tr, pending.slice(own.length));
      const applied = () => steps.reduce((made, step) => made.step(step), new Transform(this.confirmed)).doc;
      this.confirmed = own.length === pending.length ? state.doc : applied();
    } else {
      const rebased = rebase(tr, pending, steps, own.length);
      const after = pending.length + steps.length;
      keepCaret(this.remote(tr, rebased.pending), state);
      if (rebased.mirrored) tr.setMeta("rebased", pending.length);
      if (ownSeq === 0) tr.setMeta("others", { from: pending.length, to: after });
      if (allow?.(tr) === false) return null;
      this.confirmed = tr.docs[after] ?? tr.doc;
      lost = rebased.lost;
    }
    this.version += commits.length;
    for (const commit of parsed) this.recent.push(commit.map((step) => step.getMap()));
    this.recent.splice(0, this.recent.length - rememberedCommits);
    this.host.dispatch(tr);
    return lost;
  }

  /** The text that the pending steps put in. */
  typed(): string {
    const ranges = this.pending.reduce<Range[]>((ranges, { step }) => carry(ranges, step.getMap(), true), []);
    const text = textIn(this.host.state.doc, ranges);
    return text.trim() ? text : "";
  }

  /** Returns to the server's document. */
  rollBack(): void {
    const tr = this.pending.reduceRight((tr, { inverted }) => tr.step(inverted), this.host.state.tr);
    this.host.dispatch(this.remote(tr, []));
  }

  /** Maps the server's document at a recent version to the present one. */
  mappingFrom(version: number): Mapping | null {
    const behind = this.version - version;
    if (behind < 0 || behind > this.recent.length) return null;
    const commits = this.recent.slice(this.recent.length - behind).flat();
    return new Mapping([...commits, ...this.pending.map(({ step }) => step.getMap())]);
  }

  /** The selection, in the server's document. */
  cursor(): Cursor {
    const back = new Mapping(this.pending.map(({ inverted }) => inverted.getMap()).reverse());
    const { anchor, head } = this.host.state.selection;
    return { version: this.version, anchor: back.map(anchor), head: back.map(head) };
  }

  private parse(json: unknown[]): Step[] {
    return json.map((step) => Step.fromJSON(this.host.state.schema, step));
  }

  private remote(tr: Transaction, pending: readonly Pending[]): Transaction {
    return tr.setMeta(key, pending).setMeta("remote", true).setMeta("addToHistory", false);
  }
}
