import type { Transaction } from "@tiptap/pm/state";
import { t } from "../words";
import { Connection, type Socket } from "./connection";
import type { Dialer } from "./dialer";
import * as protocol from "./protocol";
import type { Replica } from "./replica";
import { stranded } from "./stranded";

export interface Status {
  state: "saved" | "saving" | "offline" | "signedOut" | "failed";
  message?: string;
  /** Offline, with typing that the server does not have. */
  unsent?: boolean;
}

/** Typing that the page does not hold, and why. Two tabs that lose the same text give it the same `id`. */
export interface Loss {
  id: string;
  text: string;
  reason: string;
}

export interface SessionOptions {
  member: string;
  client: string;
  /** When the replica's version was committed. */
  at?: number;
  dialer: Dialer;
  openSocket(query: string): Socket;
  onLoss(loss: Loss): void;
  /** May turn down a change from the server. It then waits, with all behind it, for `resume`. */
  allow?(tr: Transaction): boolean;
  onStatus?(status: Status): void;
  onCommit?(own: boolean): void;
  onReady?(again: boolean): void;
  onNews?(news: protocol.News): void;
}

const overtaken = t("Someone removed that part of the page before your typing arrived.");
const outOfStep = t("This copy of the page no longer matches the server's. Reload the page.");
const tooLarge = t("The change is larger than the limit of %d MiB. Add it in smaller parts.", protocol.largestFrameMiB);
const restored = t("The server was restored from a backup that is older than this copy. Reload the page.");
const obstacles: Record<number, string> = {
  [protocol.crowded]: t("Too many tabs are open. Your typing is kept in this browser until one closes."),
  [protocol.diskFull]: t("The server's disk is full. Your typing is kept in this browser until there is room."),
};

// Under more pending steps than this a rebase is slow, so commits are gathered and taken in together.
const fewSteps = 100;
const gatherMs = 100;
const longestRun = 500;

/** Keeps a replica and the server in step, with one batch in flight at a time. */
export class Session {
  status: Status = { state: "saved" };
  readonly connection: Connection;
  /** Set for good once this replica cannot follow the server. */
  broken = false;
  /** Tells the replica's version from another of that number, as there are after a restore from a backup. */
  at: number;
  private inbox: protocol.Answer[] = [];
  private gathering?: ReturnType<typeof setTimeout>;
  private caughtUp = false;
  private inFlight: protocol.Batch | null = null;
  /** Shortens batches after one was too large, until all is sent. */
  private mostSteps?: number;
  private down: "offline" | "signedOut" | null = null;
  private failure: string | null = null;
  /** Why the server takes nothing for now. Typing is kept and sent later. */
  private obstacle: string | null = null;
  private waiting: (() => void)[] = [];

  constructor(
    readonly replica: Replica,
    private readonly options: SessionOptions,
  ) {
    this.at = options.at ?? 0;
    this.connection = new Connection(options.dialer, {
      open: () =>
        options.openSocket(
          `?member=${options.member}&client=${options.client}&version=${replica.version}&at=${this.at}`,
        ),
      onMessage: (message) => this.hear(message),
      onDown: (code, reason) => {
        this.caughtUp = false;
        this.resume();
        this.inbox = [];
        this.inFlight = null;
        this.down = code === protocol.signedOut ? "signedOut" : "offline";
        this.obstacle = obstacles[code] ?? null;
        if (protocol.shutOut.includes(code)) this.breakOff(reason);
        this.report();
      },
    });
  }

  /** Call after each local change to the document. */
  edited(): void {
    if (!this.broken) this.failure = null;
    this.flush();
  }

  sendCursor(): void {
    if (this.caughtUp) this.connection.send(JSON.stringify({ type: "cursor", ...this.replica.cursor() }));
  }

  saved(): Promise<void> {
    if (this.replica.pending.length === 0) return Promise.resolve();
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  close(): void {
    clearTimeout(this.gathering);
    this.inbox = [];
    this.caughtUp = false;
    this.connection.close();
  }

  /** Takes in what the server has said, in order, and sends what is next. */
  resume(): void {
    clearTimeout(this.gathering);
    this.gathering = undefined;
    for (let message = this.inbox[0]; message; message = this.inbox[0]) {
      if (message.type !== "commit") this.answer(this.inbox.shift() as typeof message);
      else if (!this.takeCommits(message)) break;
    }
    this.flush();
  }

  private hear(message: protocol.ServerMessage): void {
    if (message.type === "beat") return;
    if (message.type === "presence" || message.type === "cursor" || message.type === "notice") {
      this.options.onNews?.(message);
      return;
    }
    this.inbox.push(message);
    if (message.type === "ready") this.caughtUp = true;
    if (message.type !== "commit" || this.ownSeq(message) > 0) this.resume();
    else if (this.caughtUp && this.replica.pending.length <= fewSteps) this.resume();
    else if (this.caughtUp) this.gathering ??= setTimeout(() => this.resume(), gatherMs);
  }

  private ownSeq({ client, seq = 0 }: protocol.Commit): number {
    return client === `${this.options.member}:${this.options.client}` ? seq : 0;
  }

  private takeCommits(first: protocol.Commit): boolean {
    const ownSeq = this.ownSeq(first);
    const run = [first];
    for (let next = this.inbox[1]; !ownSeq && run.length < longestRun; next = this.inbox[run.length]) {
      if (next?.type !== "commit" || this.ownSeq(next) > 0) break;
      run.push(next);
    }
    const id = this.lossID();
    let text: string | null;
    try {
      if (run.some(({ version }, i) => version !== this.replica.version + i + 1))
        throw new Error("a commit is missing");
      text = this.replica.receive(
        run.map(({ steps }) => steps),
        ownSeq,
        this.options.allow,
      );
    } catch (error) {
      console.error(error);
      this.breakOff(outOfStep);
      return false;
    }
    if (text === null) return false;
    this.at = run.at(-1)?.at ?? 0;
    this.inbox.splice(0, run.length);
    if (text) this.options.onLoss({ id: `${id}-${text.length}`, text, reason: overtaken });
    // If another tab has sent some of the same edits, the batch in flight is a repeat and will come to nothing.
    if (this.inFlight && ownSeq >= this.inFlight.first) this.answered();
    this.options.onCommit?.(ownSeq > 0);
    return true;
  }

  private answer(message: Exclude<protocol.Answer, protocol.Commit>): void {
    if (message.type === "ready" && message.size !== this.replica.confirmed.content.size) {
      this.breakOff(outOfStep);
    } else if (message.type === "ready") {
      const again = this.down !== null;
      this.down = null;
      if (this.replica.pending.length === 0) this.answered();
      this.options.onReady?.(again);
    } else if (message.type === "refused" && message.page) {
      // Text that had been saved is handed back too: the backup does not have it.
      this.breakOff(restored, stranded(this.replica, message.page));
    } else if (message.type === "refused" && message.seq === undefined) {
      this.breakOff(message.error.message);
    } else if (this.inFlight && message.seq === this.inFlight.seq && message.first === this.inFlight.first) {
      const { first, seq, steps } = this.inFlight;
      this.answered();
      if (message.type !== "refused") return;
      if (message.error.code === "too_large" && first < seq) this.mostSteps = Math.min(steps.length, seq - first) >> 2;
      else this.discard(message.error.message);
    }
  }

  private answered(): void {
    this.inFlight = this.obstacle = null;
    this.options.dialer.succeeded();
  }

  private flush(): void {
    if (this.replica.pending.length === 0) this.mostSteps = undefined;
    const batch = this.caughtUp && !this.inFlight && this.inbox.length === 0 && this.replica.nextBatch(this.mostSteps);
    if (batch) {
      const frame = JSON.stringify({ type: "steps", version: this.replica.version, ...batch });
      if (new TextEncoder().encode(frame).length > protocol.largestFrameMiB << 20) {
        this.discard(tooLarge);
      } else {
        this.inFlight = batch;
        this.connection.expectAnswer(frame.length);
        this.connection.send(frame);
      }
    }
    this.report();
  }

  private lossID(): string {
    return `${this.options.client}-${this.replica.version}-${this.replica.pending[0]?.seq}`;
  }

  private discard(reason: string, text = this.replica.typed()): void {
    if (text) this.options.onLoss({ id: `${this.lossID()}-${text.length}`, text, reason });
    this.replica.rollBack();
    this.failure = reason;
  }

  private breakOff(reason: string, text?: string): void {
    this.broken = true;
    this.close();
    this.discard(reason, text);
  }

  private report(): void {
    const unsent = this.replica.pending.length > 0;
    let status: Status = { state: this.down ?? (unsent ? "saving" : "saved") };
    if (this.down === "offline") status.unsent = unsent;
    const message = this.failure ?? this.obstacle;
    if (message) status = { state: "failed", message };
    if ((["state", "message", "unsent"] as const).some((field) => status[field] !== this.status[field])) {
      this.status = status;
      this.options.onStatus?.(status);
    }
    if (!unsent) for (const resolve of this.waiting.splice(0)) resolve();
  }
}
