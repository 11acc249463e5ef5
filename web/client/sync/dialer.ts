/** Decides when the sockets that are down try again. One tries for all, and the rest follow once it is through. */
export class Dialer {
  private readonly waiting = new Set<() => void>();
  private failures = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly firstRetryMs = 200,
    private readonly slowestRetryMs = 5000,
  ) {}

  /** Calls `dial` at once, unless others are waiting for the server already. */
  join(dial: () => void): void {
    if (this.waiting.size > 0) this.retry(dial);
    else dial();
  }

  retry(dial: () => void): void {
    this.waiting.add(dial);
    this.schedule();
  }

  leave(dial: () => void): void {
    this.waiting.delete(dial);
    this.schedule();
  }

  /** There is reason to think that the server can be reached. */
  tryNow(): void {
    const [dial] = this.waiting;
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!dial) return;
    // Whoever fails goes to the back, so that one page in trouble holds up no other.
    this.waiting.delete(dial);
    dial();
  }

  /** A socket is through and has nothing unanswered. Less would not do: a server may accept sockets and fail to save. */
  succeeded(): void {
    this.failures = 0;
    while (this.waiting.size > 0) this.tryNow();
  }

  private schedule(): void {
    if (this.timer !== undefined || this.waiting.size === 0) return;
    const longest = Math.min(this.firstRetryMs * 2 ** this.failures++, this.slowestRetryMs);
    this.timer = setTimeout(() => this.tryNow(), (longest * (1 + Math.random())) / 2);
  }
}
