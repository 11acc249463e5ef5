import type { Editor } from "@tiptap/core";
import type { News, Person } from "../sync/protocol";
import { isRemote, Replica } from "../sync/replica";
import { Session } from "../sync/session";
import { keepCursors, moveCursor } from "./cursors";
import type { Emit } from "./events";
import { newID } from "./ids";
import { Safekeeping } from "./safekeeping";

export interface PageAddress {
  page: string;
  member: string;
  version: number;
  socket: string;
}

/** Ties an editor to the server and to the browser's storage, until `signal` aborts. */
export class LivePage {
  people: Person[] = [];
  readonly session: Session;
  readonly safekeeping: Safekeeping;
  readonly earlierDrafts: Promise<void>;
  private hasCursor = false;

  constructor(
    private readonly editor: Editor,
    { page, member, version, socket }: PageAddress,
    private readonly emit: Emit,
    signal: AbortSignal,
  ) {
    const openSocket = (query: string) => new WebSocket(location.origin.replace(/^http/, "ws") + socket + query);
    const identity = { member, client: newID(), openSocket };
    const replica = new Replica(editor.view, version);
    this.safekeeping = new Safekeeping(page, replica, identity);
    this.earlierDrafts = this.safekeeping.deliverStored();
    this.session = new Session(replica, {
      ...identity,
      onLoss: (loss) => this.safekeeping.keepLoss(loss),
      onNews: (news) => this.hear(news),
      onCommit: (commit) => {
        if (commit.client === `${member}:${identity.client}`) this.sendCursor();
        emit("stet:commit", { version: commit.version });
      },
      onReady: (again) => {
        this.sendCursor();
        if (again) for (const name of ["stet:review", "stet:tree"] as const) emit(name, null);
      },
      onStatus: (status) => {
        if (status.state === "saved" || status.state === "failed") this.safekeeping.store();
        if (status.state === "offline") this.hear({ type: "presence", people: [] });
        if (this.session.broken) editor.setEditable(false);
        emit("stet:status", status);
      },
    });
    this.watchEditor();
    this.watchWindow(signal);
  }

  private watchEditor(): void {
    this.editor.on("transaction", ({ transaction, appendedTransactions }) => {
      if (isRemote(transaction)) return;
      const focused = transaction.getMeta("focus") !== undefined;
      this.hasCursor ||= focused;
      if ([transaction, ...appendedTransactions].some((tr) => tr.docChanged)) {
        this.safekeeping.storeSoon();
        this.session.edited();
      } else if (transaction.selectionSet || focused) {
        this.sendCursor();
      }
    });
  }

  private watchWindow(signal: AbortSignal): void {
    const { connection } = this.session;
    const unlessBroken = (action: () => void) => () => this.session.broken || action();
    addEventListener(
      "online",
      unlessBroken(() => connection.open()),
      { signal },
    );
    addEventListener(
      "offline",
      unlessBroken(() => connection.drop()),
      { signal },
    );
    addEventListener("beforeunload", (event) => this.safekeeping.store() || event.preventDefault(), { signal });
    document.addEventListener("visibilitychange", () => this.safekeeping.store(), { signal });
    signal.addEventListener("abort", () => this.leave());
  }

  private leave(): void {
    this.session.connection.close();
    this.safekeeping.handOver();
  }

  private sendCursor(): void {
    if (this.hasCursor && this.editor.isEditable) this.session.sendCursor();
  }

  private hear(news: News): void {
    const { view } = this.editor;
    if (news.type === "notice") {
      this.emit(`stet:${news.topic}`, null);
    } else if (news.type === "presence") {
      this.people = news.people;
      view.dispatch(keepCursors(view.state, news.people));
      // Whoever just joined has not seen this cursor yet.
      this.sendCursor();
      this.emit("stet:presence", { people: news.people });
    } else {
      const person = this.people.find(({ client }) => client === news.client);
      const mapping = this.session.replica.mappingFrom(news.version);
      if (!person || !mapping) return;
      view.dispatch(moveCursor(view.state, { person, anchor: mapping.map(news.anchor), head: mapping.map(news.head) }));
    }
  }
}
