import type { Editor } from "@tiptap/core";
import type { Cursor, News, Person } from "../sync/protocol";
import { isRemote, Replica } from "../sync/replica";
import { Session } from "../sync/session";
import { sparesComposition } from "./composition";
import { keepCursors, moveCursor } from "./cursors";
import type { Emit } from "./events";
import { newID } from "./ids";
import { lineTo } from "./network";
import { delivered, deliverStored, keepLoss, Safekeeping, warnBeforeClosing } from "./safekeeping";

/** Ties an editor to the server and to the browser's storage, until `signal` aborts. */
export class LivePage {
  people: Person[] = [];
  readonly session: Session;
  private readonly safekeeping: Safekeeping;
  /** Cursors, by client, at versions that have not been drawn yet. */
  private readonly early = new Map<string, Cursor>();
  private hasCursor = false;

  constructor(
    private readonly editor: Editor,
    private readonly page: string,
    { version, at }: { version: number; at: number },
    private readonly emit: Emit,
    signal: AbortSignal,
  ) {
    const client = newID();
    const replica = new Replica(editor.view, version);
    deliverStored();
    this.session = new Session(replica, {
      ...lineTo(page),
      client,
      at,
      allow: (tr) => sparesComposition(editor.view, tr),
      onLoss: (loss) => keepLoss(page, loss),
      onNews: (news) => this.hear(news),
      onCommit: (own) => {
        if (own) this.sendCursor();
        this.drawCursors();
        emit("stet:commit", { version: replica.version });
      },
      onReady: (again) => {
        this.sendCursor();
        if (again) for (const name of ["stet:review", "stet:tree"] as const) emit(name, null);
      },
      onStatus: (status) => {
        if (status.state !== "saving") this.safekeeping.store();
        if (status.state === "offline" || status.state === "signedOut") this.hear({ type: "presence", people: [] });
        if (this.session.broken) {
          editor.setEditable(false);
          emit("stet:tree", null); // the page may have been restricted, and no notice will come
        }
        emit("stet:status", status);
      },
    });
    this.safekeeping = new Safekeeping(page, client, this.session);
    this.watchEditor(signal);
    this.watchWindow(signal);
  }

  /** Resolves when what earlier visits to this page left unsent has arrived. */
  earlierDrafts(): Promise<void> {
    return delivered(this.page);
  }

  private watchEditor(signal: AbortSignal): void {
    this.editor.on("transaction", ({ transaction, appendedTransactions }) => {
      if (isRemote(transaction)) return;
      const focused = transaction.getMeta("focus") !== undefined;
      this.hasCursor ||= focused;
      if ([transaction, ...appendedTransactions].some((tr) => tr.docChanged)) {
        this.safekeeping.storeSoon();
        // What one gesture dispatches in several transactions goes in one batch.
        queueMicrotask(() => signal.aborted || this.session.edited());
      } else if (transaction.selectionSet || focused) {
        this.sendCursor();
      }
    });
    // The wait lets ProseMirror read the composed text first.
    const resume = () => setTimeout(() => signal.aborted || this.session.resume(), 30);
    for (const name of ["compositionend", "blur"]) this.editor.view.dom.addEventListener(name, resume, { signal });
  }

  private watchWindow(signal: AbortSignal): void {
    const closing = (event: Event) => {
      this.safekeeping.store();
      warnBeforeClosing(event);
    };
    addEventListener("offline", () => this.session.connection.drop(), { signal });
    addEventListener("beforeunload", closing, { signal });
    document.addEventListener("visibilitychange", () => this.safekeeping.store(), { signal });
    signal.addEventListener("abort", () => {
      this.session.close();
      this.safekeeping.handOver();
    });
  }

  private sendCursor(): void {
    if (this.hasCursor && this.editor.isEditable) this.session.sendCursor();
  }

  private hear(news: News): void {
    const { view } = this.editor;
    if (news.type === "notice") {
      this.emit(`stet:${news.topic}`, null);
    } else if (news.type === "presence") {
      const joined = news.people.some(({ client }) => !this.people.some((known) => known.client === client));
      this.people = news.people;
      view.dispatch(keepCursors(view.state, news.people));
      if (joined) this.sendCursor();
      this.emit("stet:presence", { people: news.people });
    } else {
      this.early.set(news.client, news);
      this.drawCursors();
    }
  }

  private drawCursors(): void {
    const { view } = this.editor;
    const { replica } = this.session;
    for (const [client, { version, anchor, head }] of this.early) {
      if (version > replica.version) continue;
      this.early.delete(client);
      const person = this.people.find((person) => person.client === client);
      const mapping = replica.mappingFrom(version);
      if (!person || !mapping) continue;
      view.dispatch(moveCursor(view.state, { person, anchor: mapping.map(anchor), head: mapping.map(head) }));
    }
  }
}
