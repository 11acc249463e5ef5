// One trial: five editors and a script work on one page over a bad network. Each letter that they type is unique.
import assert from "node:assert/strict";
import { redo, undo } from "@tiptap/pm/history";
import { TextSelection } from "@tiptap/pm/state";
import { addColumnAfter, addRowAfter, deleteColumn, deleteRow } from "@tiptap/pm/tables";
import { uniqueIDs } from "../client/editor/ids";
import { ownHistory } from "../client/editor/undo";
import { deliverDraft, draftOf } from "../client/sync/draft";
import { edit, moveBlock } from "../oracle/edits";
import { position } from "../oracle/pages";
import { below, oneIn, pick, seed } from "../oracle/random";
import { Network } from "./network.js";
import { until } from "./site.js";

const markdown =
  "# Plan\n\nFirst **words**\n\n- one\n  - two\n- three\n\n| a | b |\n|-|-|\n| c | d |\n\n> Quoted\n\nLast\n";
const turns = 80;

const lettersIn = (text) => text.match(/[\uac00-\ud7a3]/g) ?? [];
const texts = new WeakMap();
const lettersOf = (doc) => texts.get(doc) ?? texts.set(doc, lettersIn(doc.textContent)).get(doc);

function gone(before, after) {
  const left = [...lettersOf(after)];
  return lettersOf(before).filter((letter) => !left.includes(letter) || !left.splice(left.indexOf(letter), 1));
}

const caret = ({ state }) => TextSelection.near(state.doc.resolve(position(state.doc)));

export class Trial {
  network = new Network();
  tabs = [];
  /** Who typed each letter. */
  typed = new Map();
  /** The letters that someone removed while seeing them. */
  deleted = new Set();
  losses = [];
  chores = [];
  clients = 0;

  constructor(site, number) {
    // Undoing a deletion that two people made brings the text back twice, so such trials do not count letters.
    Object.assign(this, { site, number, undoes: number % 4 === 0 });
  }

  letter(author) {
    const letter = String.fromCharCode(0xac00 + this.typed.size);
    this.typed.set(letter, author);
    return letter;
  }

  open(loaded) {
    const openSocket = (query) => this.network.wrap(this.site.socket(this.page, query));
    const options = { openSocket, onLoss: ({ text }) => this.losses.push(text) };
    return this.site.tab(this.page, loaded, `tab${this.clients++}`, options, [...ownHistory(), uniqueIDs()]);
  }

  async run(midway) {
    this.page = await this.site.create(markdown);
    const start = await this.site.load(this.page);
    this.tabs = Array.from({ length: 5 }, () => this.open(start));
    try {
      for (let turn = 0; turn < turns; turn++) {
        // Trials run side by side and share the generator, so each turn seeds it anew.
        seed(Math.imul(this.number * turns + turn, 0x9e3779b1));
        await this.turn(below(this.tabs.length), below(100));
        if (turn === turns / 2) midway();
        await this.site.up;
        await new Promise((resolve) => setTimeout(resolve, 1));
      }
      this.network.flow();
      await Promise.all(this.chores);
      return await this.check(start.doc);
    } finally {
      for (const { session } of this.tabs) session.close();
      this.network.flow();
    }
  }

  async turn(index, roll) {
    const tab = this.tabs[index];
    const link = pick(this.network.links);
    for (const other of this.network.links) if (oneIn(4)) this.network.pass(other, below(3), below(12));
    if (roll < 62) this.write(tab, roll);
    else if (roll < 67 && this.undoes) await this.undo(tab);
    else if (roll < 71) this.script(tab.state.doc);
    else if (roll < 73 && link) this.network.cut(link);
    else if (roll < 75 && link) this.network.strand(link);
    else if (roll < 77) this.deliver(tab);
    else if (roll < 78) {
      this.deliver(tab);
      tab.session.close();
      this.tabs[index] = this.open(await this.site.load(this.page));
    }
  }

  write(tab, roll) {
    if (oneIn(3)) tab.dispatch(tab.state.tr.setSelection(caret(tab)));
    const { doc, selection } = tab.state;
    const { from, $from } = selection;
    if (roll < 38) {
      if (!$from.parent.inlineContent) return;
      const letters = Array.from({ length: oneIn(5) ? 3 : 1 }, () => this.letter(tab)).join("");
      tab.edit((tr) => tr.insertText(letters, from));
    } else if (roll < 42) {
      if (/[\uac00-\ud7a3\w]$/.test($from.nodeBefore?.text ?? "")) tab.edit((tr) => tr.delete(from - 1, from));
    } else if (roll < 45) {
      if ($from.parent.type.name === "paragraph") tab.edit((tr) => tr.split(from));
    } else if (roll < 49) {
      tab.edit(moveBlock);
    } else if (roll < 52) {
      try {
        pick([addRowAfter, addColumnAfter, deleteRow, deleteColumn])(tab.state, tab.dispatch);
      } catch {
        // Random edits leave tables that these commands cannot read.
      }
      tab.session.edited();
    } else {
      tab.edit((tr) => edit(doc, position(doc, from)).map((step) => tr.step(step)));
    }
    for (const letter of gone(doc, tab.state.doc)) this.deleted.add(letter);
  }

  async undo(tab) {
    const [{ doc }, command] = [tab.state, oneIn(4) ? redo : undo];
    command(tab.state, tab.dispatch);
    await null;
    tab.session.edited();
    for (const letter of gone(doc, tab.state.doc)) {
      const isOwn = this.typed.get(letter) === tab || this.deleted.has(letter);
      assert.ok(isOwn, `undo took someone else's ${letter} from ${doc}, leaving ${tab.state.doc}`);
      this.deleted.add(letter);
    }
  }

  script(doc) {
    const ids = [];
    doc.descendants((node) => void (node.attrs.id && ids.push(node.attrs.id)));
    const [operation, params] = pick([
      () => ["create_block", { content: this.letter("script"), after_block_id: pick(ids) }],
      () => ["update_block", { block_id: pick(ids), content: `new ${this.letter("script")} words` }],
      () => ["move_block", { block_id: pick(ids), before_block_id: pick(ids) }],
      () => ["delete_block", { block_id: pick(ids) }],
    ])();
    // The block may be gone, or the server down. The log says what was written.
    this.chores.push(this.site.server.op(operation, { document_id: this.page, ...params }).catch(() => {}));
  }

  /** Sends a tab's draft as another tab would, from storage. */
  deliver({ session, options }) {
    this.chores.push(deliverDraft(JSON.parse(JSON.stringify(draftOf(session))), options));
  }

  async check(first) {
    const states = () => this.tabs.map(({ session }) => session.status);
    let head;
    const settled = async () => {
      if (states().some(({ state }) => state !== "saved")) return states().some(({ state }) => state === "failed");
      head = await this.site.load(this.page);
      // The server may have been killed during the load.
      return this.tabs.every(({ session: { status, replica } }) => {
        return status.state === "saved" && replica.version === head.version;
      });
    };
    await until(settled, () => `the editors never settled: ${JSON.stringify(states())}`);
    assert.deepEqual(states(), Array(5).fill({ state: "saved" }));
    for (const { state } of this.tabs) assert.ok(state.doc.eq(head.doc), `${state.doc} is not ${head.doc}`);

    const commits = await this.site.history(this.page, first);
    assert.ok((commits[head.version - 2]?.doc ?? first).eq(head.doc), "the log does not lead to the page");
    const acknowledged = new Set();
    for (const { client, before, doc, version } of commits) {
      const letters = lettersOf(doc);
      assert.ok(this.undoes || new Set(letters).size === letters.length, `version ${version} doubles a letter: ${doc}`);
      for (const letter of letters) acknowledged.add(letter);
      for (const letter of gone(before, doc)) {
        if (!client) this.deleted.add(letter);
        const isBack = head.doc.textContent.includes(letter);
        assert.ok(
          isBack || this.deleted.has(letter),
          `version ${version} lost ${letter}, which was saved: ${before} to ${doc}`,
        );
      }
    }
    const handedBack = new Set(lettersIn(this.losses.join("")));
    for (const [letter, author] of this.typed) {
      const isKnown = acknowledged.has(letter) || handedBack.has(letter) || this.deleted.has(letter);
      assert.ok(isKnown || author === "script", `${letter} vanished without a word`);
    }
    return { commits: commits.length, typed: this.typed.size, handedBack: handedBack.size };
  }
}
