import { Connection, type Socket } from "./connection";
import { type ClientMessage, type Commit, largestFrameMiB, type News, type ServerMessage } from "./protocol";
import type { Replica } from "./replica";

export interface Status {
  state: "saved" | "saving" | "offline" | "failed";
  message?: string;
}

/** Typing that the page does not hold, and why. */
export interface Loss {
  text: string;
  reason: string;
}

export interface SessionOptions {
  member: string;
  client: string;
  openSocket(query: string): Socket;
  onLoss(loss: Loss): void;
  onStatus?(status: Status): void;
  onCommit?(commit: Commit): void;
  onReady?(again: boolean): void;
  onNews?(news: News): void;
}

const overtaken = "Someone changed that part of the page at the same moment.";
const outOfStep = "This copy of the page no longer matches the server's. Reload the page.";
const tooLarge = `The change is larger than the limit of ${largestFrameMiB} MiB. Add it in smaller parts.`;

/** Keeps a replica and the server in step, with one batch in flight at a time. */
export class Session {
  status: Status = { state: "saved" };
  readonly connection: Connection;
  /** Set for good once this replica cannot follow the server. */
  broken = false;
  private inFlight: number | null = null;
  private down = false;
  private failure: string | null = null;
  private waiting: (() => void)[] = [];

  constructor(
    readonly replica: Replica,
    private readonly options: SessionOptions,
  ) {
    this.connection = new Connection({
      open: () => options.openSocket(`?client=${options.client}&version=${replica.version}`),
      onMessage: (message) => this.handle(message),
      onDown: () => {
        this.down = true;
        this.inFlight = null;
        this.report();
      },
    });
    this.connection.open();
  }

  /** Call after each local change to the document. */
  edited(): void {
    if (!this.broken) this.failure = null;
    this.flush();
  }

  sendCursor(): void {
    this.connection.send(JSON.stringify({ type: "cursor", ...this.replica.cursor() } satisfies ClientMessage));
  }

  saved(): Promise<void> {
    if (this.replica.unconfirmed.length === 0) return Promise.resolve();
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  private handle(message: ServerMessage): void {
    switch (message.type) {
      case "commit":
        this.commit(message);
        break;
      case "ready":
        this.options.onReady?.(this.down);
        this.down = false;
        if (this.replica.unconfirmed.length === 0) this.connection.settle();
        break;
      case "ack":
        this.acknowledge(message.seq);
        break;
      case "refused":
        if (message.seq === undefined) this.breakOff(message.error.message);
        else if (this.answered(message.seq)) this.discard(message.error.message);
        break;
      default:
        this.options.onNews?.(message);
        return;
    }
    this.flush();
  }

  private commit(commit: Commit): void {
    const { member, client } = this.options;
    const ownSeq = commit.client === `${member}:${client}` ? commit.seq : undefined;
    if (commit.version <= this.replica.version) return;
    let text: string;
    try {
      if (commit.version !== this.replica.version + 1) throw new RangeError("a commit is missing");
      text = this.replica.receive(commit.steps, ownSeq);
    } catch (error) {
      console.error(error);
      this.breakOff(outOfStep);
      return;
    }
    if (text) this.options.onLoss({ text, reason: overtaken });
    this.answered(ownSeq);
    this.options.onCommit?.(commit);
  }

  private acknowledge(seq: number): void {
    // A batch that made no commit has rebased to nothing here too. If it has not, it is a repeat whose commit is on its way.
    if (seq === this.inFlight && this.replica.nextBatch()?.seq !== seq) this.answered(seq);
  }

  private answered(seq?: number): boolean {
    if (seq !== this.inFlight) return false;
    this.inFlight = null;
    this.connection.settle();
    return true;
  }

  private flush(): void {
    const batch = this.connection.ready && this.inFlight === null && this.replica.nextBatch();
    if (batch) {
      const frame = JSON.stringify({ type: "steps", version: this.replica.version, ...batch } satisfies ClientMessage);
      if (new TextEncoder().encode(frame).length > largestFrameMiB << 20) {
        this.discard(tooLarge);
      } else {
        this.inFlight = batch.seq;
        this.connection.expectAnswer(frame.length);
        this.connection.send(frame);
      }
    }
    this.report();
  }

  private discard(reason: string): void {
    const text = this.replica.rollBack();
    this.failure = reason;
    if (text) this.options.onLoss({ text, reason });
  }

  private breakOff(reason: string): void {
    this.broken = true;
    this.connection.close();
    this.discard(reason);
  }

  private report(): void {
    const unsent = this.replica.unconfirmed.length > 0;
    let status: Status = { state: unsent ? "saving" : "saved" };
    if (this.down) status = { state: "offline" };
    if (this.failure) status = { state: "failed", message: this.failure };
    if (status.state !== this.status.state || status.message !== this.status.message) {
      this.status = status;
      this.options.onStatus?.(status);
    }
    if (!unsent) for (const resolve of this.waiting.splice(0)) resolve();
  }
}
