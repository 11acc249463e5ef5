// What the member has typed and the server does not hold: drafts still to send, and text that found no place.
// Both outlive the page element, and any tab of the member's takes them up.

import { type Draft, deliverDraft, draftOf, lastSeq } from "../sync/draft";
import type { Loss, Session } from "../sync/session";
import { Shelf } from "../sync/shelf";
import { t } from "../words";
import { alertCard, showAlert } from "./alerts";
import { lineTo, member } from "./network";

export type KeptLoss = Loss & { page: string };

const checkpointMs = 1000;

// A draft's name is its page and client.
const drafts = new Shelf<Draft>(localStorage, `stet:draft:${member}:`);
const losses = new Shelf<KeptLoss>(localStorage, `stet:lost:${member}:`);
const deliveries = new Map<string, Promise<void>>();

// What the storage had no room for lives only as long as this tab.
const unstoredDrafts = new Set<string>();
const unstoredLosses = new Map<string, KeptLoss>();
const atRisk = () => unstoredDrafts.size + unstoredLosses.size > 0;
const noRoom = alertCard(
  t("Keep this tab open"),
  t("This browser's storage is full, so typing that is not saved yet would be lost if the tab were closed."),
);

function showRisk(): void {
  if (atRisk()) showAlert(noRoom);
  else noRoom.remove();
}

function storeDraft(name: string, draft: Draft | null): void {
  unstoredDrafts.delete(name);
  if (!draft) drafts.remove(name);
  else if (!drafts.put(name, draft)) unstoredDrafts.add(name);
  storeLosses();
}

function storeLosses(): void {
  for (const [id, loss] of unstoredLosses) if (losses.put(id, loss)) unstoredLosses.delete(id);
  showRisk();
}

export function keepLoss(page: string, loss: Loss): void {
  unstoredLosses.set(loss.id, { ...loss, page });
  storeLosses();
  dispatchEvent(new Event("stet:losses"));
}

export function forgetLoss(id: string): void {
  losses.remove(id);
  unstoredLosses.delete(id);
  showRisk();
  dispatchEvent(new Event("stet:losses"));
}

export const keptLosses = (): KeptLoss[] => [
  ...losses.names().flatMap((id) => losses.get(id) ?? []),
  ...unstoredLosses.values(),
];

function deliver(name: string, draft: Draft | null): void {
  const [page = "", client = ""] = name.split(":");
  if (!draft || deliveries.has(name)) return;
  const delivered = () => {
    // The tab that wrote the draft may still be open, and have stored a longer one.
    if (lastSeq(drafts.get(name)) <= lastSeq(draft)) storeDraft(name, null);
  };
  const delivery = deliverDraft(draft, { ...lineTo(page), client, onLoss: (loss) => keepLoss(page, loss) });
  deliveries.set(
    name,
    delivery.then(delivered, console.error).finally(() => deliveries.delete(name)),
  );
}

/** Sends the drafts that earlier visits left, on whichever page. */
export function deliverStored(): void {
  for (const name of drafts.names()) deliver(name, drafts.get(name));
}

/** Resolves when the drafts of one page that are on their way have arrived. */
export async function delivered(page: string): Promise<void> {
  await Promise.all([...deliveries].map(([name, delivery]) => name.startsWith(`${page}:`) && delivery));
}

/** Keeps an open editor's unsent steps in the browser's storage. */
export class Safekeeping {
  private readonly name: string;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    page: string,
    client: string,
    private readonly session: Session,
  ) {
    this.name = `${page}:${client}`;
  }

  store(): Draft | null {
    clearTimeout(this.timer);
    this.timer = undefined;
    const draft = this.session.replica.pending.length > 0 ? draftOf(this.session) : null;
    storeDraft(this.name, draft);
    return draft;
  }

  /** A draft is too large to write on each keystroke. Leaving the page writes it at once; this is for a crash. */
  storeSoon(): void {
    this.timer ??= setTimeout(() => this.store(), checkpointMs);
  }

  /** Takes over from an editor that is closing, even if the storage is full. */
  handOver(): void {
    deliver(this.name, this.store());
  }
}

export function warnBeforeClosing(event: Event): void {
  if (atRisk()) event.preventDefault();
}

if (member) {
  addEventListener("beforeunload", warnBeforeClosing);
  deliverStored();
}
