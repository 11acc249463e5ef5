// Many more rebases than trials through a socket can afford, and each the same on every run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { EditorState } from "@tiptap/pm/state";
import { Transform } from "@tiptap/pm/transform";
import { edit, moveBlock } from "../../oracle/edits";
import { position, splitsCharacter } from "../../oracle/pages";
import { below, between, oneIn, pick, seed } from "../../oracle/random";
import { uniqueIDs } from "../editor/ids";
import { schema } from "../schema";
import { Replica, syncPlugin } from "./replica";

const trials = Number(process.env.TRIALS ?? 200);
const lettersOf = (doc) => doc.textContent.match(/[\uac00-\ud7a3]/g) ?? [];
const textOf = (doc) => doc.textBetween(0, doc.content.size, "|");

function open() {
  const paragraph = (text) => schema.node("paragraph", { id: text }, schema.text(text));
  const blocks = [
    paragraph("one"),
    schema.node("item", null, [paragraph("two😀"), paragraph("😀😀x")]),
    paragraph("four"),
  ];
  const host = {
    state: EditorState.create({ doc: schema.node("doc", null, blocks), plugins: [syncPlugin(), uniqueIDs()] }),
    dispatch: (tr) => (host.state = host.state.apply(tr)),
  };
  return { host, replica: new Replica(host, 1) };
}

function change(tr, word) {
  const [roll, at] = [below(10), position(tr.doc)];
  if (roll < 4) return tr.doc.resolve(at).parent.inlineContent ? tr.insert(at, schema.text(word())) : tr;
  if (roll < 6) moveBlock(tr);
  else for (const step of edit(tr.doc, at)) tr.step(step);
  return tr;
}

const send = (replica, { steps }) => replica.receive([steps.map((step) => step.toJSON())]);

function forEachSeed(trial) {
  for (let number = 1; number <= trials; number++) {
    seed(Math.imul(number, 0x9e3779b1));
    try {
      trial(open());
    } catch (error) {
      assert.fail(`seed ${number}: ${error.stack}`);
    }
  }
}

test("a rebase keeps what others typed, and leaves steps that the server can take", () => {
  forEachSeed(({ host, replica }) => {
    let letters = 0;
    const seen = new Set();
    for (let round = 0; round < 3; round++) {
      for (let n = between(1, 5); n > 0; n--) {
        const before = lettersOf(host.state.doc);
        host.dispatch(change(host.state.tr, () => pick(["😀😀", "mine 𠮷", "x"])));
        const after = lettersOf(host.state.doc);
        for (const letter of before) if (!after.includes(letter)) seen.add(letter);
      }
      const theirs = new Transform(replica.confirmed);
      do change(theirs, () => String.fromCharCode(0xac00 + letters++));
      while (oneIn(2));
      send(replica, theirs);

      const mine = new Transform(theirs.doc);
      for (const { step } of replica.pending) {
        for (const pos of [step.from ?? 0, step.to ?? 0])
          assert.ok(!splitsCharacter(mine.doc, pos), "a split character");
        mine.step(step);
      }
      assert.ok(mine.doc.eq(host.state.doc));
      const left = lettersOf(mine.doc);
      for (const letter of lettersOf(theirs.doc))
        assert.ok(left.includes(letter) || seen.has(letter), `${letter} is lost`);
    }
  });
});

test("a commit that only sets attributes changes no unsent text", () => {
  forEachSeed(({ host, replica }) => {
    for (let n = between(1, 6); n > 0; n--) {
      const { tr } = host.state;
      for (let patches = between(1, 3); patches > 0; patches--) {
        const [one, other] = [position(tr.doc), position(tr.doc)];
        const [$from, $to] = [Math.min(one, other), Math.max(one, other)].map((pos) => tr.doc.resolve(pos));
        if ($from.parent.inlineContent && $to.parent.inlineContent && $from.depth === $to.depth) {
          if (oneIn(2)) tr.insertText(pick(["x", "o", "n"]), $from.pos);
          else tr.delete($from.pos, $to.pos);
        }
      }
      host.dispatch(tr);
    }
    const typed = textOf(host.state.doc);
    const theirs = new Transform(replica.confirmed);
    theirs.doc.descendants((node, pos) => void (node.attrs.id && theirs.setNodeAttribute(pos, "priority", "high")));
    assert.deepEqual([send(replica, theirs), textOf(host.state.doc)], ["", typed]);
  });
});
