import { type Draft, deliverDraft, draftOf } from "../sync/draft";
import type { Replica } from "../sync/replica";
import type { Loss, SessionOptions } from "../sync/session";
import { Shelf } from "../sync/shelf";
import { newID } from "./ids";

const checkpointMs = 1000;

// Deliveries outlive the page element that began them, so that leaving a page does not hold back its last words.
const deliveries = new Map<string, Promise<void>>();
const lossNews = new EventTarget();

/** What one member has typed on one page and the server does not hold: drafts still to send, and text that it turned down. */
export class Safekeeping {
  private readonly drafts: Shelf<Draft>;
  private readonly losses: Shelf<Loss>;
  private readonly place: string;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    page: string,
    private readonly replica: Replica,
    private readonly identity: Pick<SessionOptions, "member" | "client" | "openSocket">,
  ) {
    this.place = `${identity.member}:${page}:`;
    this.drafts = new Shelf(localStorage, `stet:draft:${this.place}`);
    this.losses = new Shelf(localStorage, `stet:lost:${this.place}`);
  }

  /** Stores what is unsent. Returns false if there is no room for it. */
  store(): boolean {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.replica.unconfirmed.length > 0) return this.drafts.put(this.identity.client, draftOf(this.replica));
    this.drafts.remove(this.identity.client);
    return true;
  }

  /** A draft is too large to write on each keystroke. Leaving the page writes it at once; this is for a crash. */
  storeSoon(): void {
    this.timer ??= setTimeout(() => this.store(), checkpointMs);
  }

  /** Sends the drafts that earlier visits to this page left. */
  async deliverStored(): Promise<void> {
    await Promise.all(this.drafts.names().map((client) => this.deliver(client, this.drafts.get(client))));
  }

  /** Takes over from an editor that is closing, even if the storage is full. */
  handOver(): void {
    this.store();
    // Through JSON, as from storage: the steps belong to the editor's own instance of the schema.
    const draft = this.replica.unconfirmed.length > 0 ? JSON.parse(JSON.stringify(draftOf(this.replica))) : null;
    this.deliver(this.identity.client, draft);
  }

  private deliver(client: string, draft: Draft | null): Promise<void> | undefined {
    if (draft && !deliveries.has(client)) {
      const options = { ...this.identity, client, onLoss: (loss: Loss) => this.keepLoss(loss) };
      const delivery = deliverDraft(draft, this.drafts, options).finally(() => deliveries.delete(client));
      deliveries.set(client, delivery);
    }
    return deliveries.get(client);
  }

  keepLoss(loss: Loss): void {
    const name = newID();
    this.losses.put(name, loss);
    lossNews.dispatchEvent(new CustomEvent(this.place, { detail: [name, loss] }));
  }

  /** Calls `show` for each loss, stored or to come, with a function that forgets it. */
  watchLosses(show: (loss: Loss, forget: () => void) => void, signal: AbortSignal): void {
    const offer = (name: string, loss: Loss | null) => loss && show(loss, () => this.losses.remove(name));
    for (const name of this.losses.names()) offer(name, this.losses.get(name));
    lossNews.addEventListener(this.place, (event) => offer(...(event as CustomEvent<[string, Loss]>).detail), {
      signal,
    });
  }
}
