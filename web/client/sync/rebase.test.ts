import assert from "node:assert/strict";
import { test } from "node:test";
import { closeHistory, redo, undo } from "@tiptap/pm/history";
import { Fragment, Slice } from "@tiptap/pm/model";
import { EditorState, TextSelection } from "@tiptap/pm/state";
import { ownHistory } from "../editor/undo";
import { schema } from "../schema";
import { Replica, syncPlugin } from "./replica";

const paragraph = (text) => schema.node("paragraph", { id: text }, schema.text(text));
const textOf = (doc) => doc.textBetween(0, doc.content.size, "|");

/** The position behind some text. */
function after({ doc }, text) {
  let found = 0;
  doc.descendants((node, pos) => {
    const at = node.isTextblock ? node.textContent.indexOf(text) : -1;
    if (at >= 0) found ||= pos + 1 + at + text.length;
  });
  return found;
}

const block = (tr, text) => tr.doc.resolve(after(tr, text));
const type = (text, typed) => (tr) => tr.insertText(typed, after(tr, text));
const replace = (text, typed) => (tr) => tr.insertText(typed, after(tr, text) - text.length, after(tr, text));
const remove = (text) => (tr) => tr.delete(block(tr, text).before(), block(tr, text).after());
const moveToEnd = (text) => (tr) => {
  const { parent } = block(tr, text);
  return remove(text)(tr).insert(tr.doc.content.size, parent);
};
const keys = (text, typed) => [...typed].map((key, i) => type(text + typed.slice(0, i), key));

function open() {
  const doc = schema.node("doc", null, ["one", "two words", "three"].map(paragraph));
  const plugins = [syncPlugin(), ...ownHistory()];
  const tab = {
    state: EditorState.create({ doc, plugins }),
    dispatch: (tr) => (tab.state = tab.state.apply(tr)),
    mine: (...edits) => edits.map((edit) => tab.dispatch(edit(tab.state.tr))),
    theirs: (edit) =>
      replica.receive([edit(EditorState.create({ doc: replica.confirmed }).tr).steps.map((step) => step.toJSON())]),
    save: () => replica.receive([replica.nextBatch().steps.map((step) => step.toJSON())], replica.nextBatch().seq),
    async run(command) {
      command(tab.state, tab.dispatch);
      await null;
      return textOf(tab.state.doc);
    },
  };
  for (const plugin of plugins) plugin.spec.view?.(tab);
  const replica = new Replica(tab, 1);
  return Object.assign(tab, { replica });
}

const split = (text) => (tr) => tr.split(after(tr, text));
const toCode = (tr) => tr.setBlockType(6, 6, schema.nodes.codeBlock, { id: "two words" });
const bold = (tr) => tr.insert(after(tr, "two"), schema.text("!", [schema.mark("bold")]));
const lines = new Slice(Fragment.from([paragraph("A"), paragraph("B")]), 1, 1);
const pasteOver = (tr) => tr.replace(after(tr, "on"), after(tr, "thr"), lines);
const all = (tr) => tr.replaceWith(0, tr.doc.content.size, paragraph("new"));

for (const [name, mine, theirs, page, lost = ""] of [
  ["typing follows its block when that is moved", keys("two", " more"), moveToEnd("two"), "one|three|two more words"],
  [
    "so do Backspace and Enter",
    [replace("ds", ""), split("two"), type("two", "!")],
    moveToEnd("two"),
    "one|three|two!| wor",
  ],
  [
    "typing inside words that were replaced comes behind them",
    keys("wo", "abc"),
    replace("two", "ten"),
    "one|tenabc words|three",
  ],
  ["marked typing stays in a block that became code", [bold], toCode, "one|two! words|three"],
  [
    "typing in a deleted block is handed back",
    [...keys("two", " gone"), type("one", "!")],
    remove("two"),
    "one!|three",
    " gone",
  ],
  [
    "deleting words spares what was typed among them",
    [replace("two words", "2")],
    type("two", " new"),
    "one|2 new|three",
  ],
  ["deleting a block spares what was typed in it", [remove("two")], type("two", " new"), "one| new|three"],
  ["replacing the page spares a block that was added", [all], (tr) => tr.insert(5, paragraph("script")), "new|script"],
  [
    "a move gives way to typing in its block",
    [moveToEnd("two"), type("two", "?")],
    type("words", "!"),
    "one|two? words!|three",
  ],
  [
    "a deletion finds its typed part in the block that was moved",
    [type("two", " and much that was typed"), (tr) => tr.delete(after(tr, "o"), after(tr, "thr"))],
    moveToEnd("two"),
    "o|ee|two words",
  ],
  [
    "swapping words does not wait on the metadata of their blocks",
    [(tr) => type("on", "dsthr")(tr.delete(after(tr, "wor"), after(tr, "thr")))],
    (tr) => tr.setNodeAttribute(16, "priority", "high"),
    "ondsthre|two woree",
  ],
  ["a paste over blocks is no move", [pasteOver], (tr) => tr.setNodeAttribute(5, "priority", "high"), "onA|Bee"],
  ["two moves of a block leave one", [moveToEnd("one")], moveToEnd("one"), "two words|three|one"],
  ["a move does not bring back a deleted block", [type("two", "!"), moveToEnd("two")], remove("two"), "one|three", "!"],
]) {
  test(name, () => {
    const tab = open();
    tab.mine(...mine);
    assert.deepEqual([tab.theirs(theirs), textOf(tab.state.doc)], [lost, page]);
  });
}

test("the caret stays in its block when that is moved", () => {
  const tab = open();
  tab.mine((tr) => tr.setSelection(TextSelection.create(tr.doc, after(tr, "two"))));
  tab.theirs(moveToEnd("two"));
  assert.equal(tab.state.selection.head, after(tab.state, "two"));
});

test("positions map from a recent version over commits and unsent steps", () => {
  const { replica, mine, save } = open();
  mine(type("o", "ab"));
  save();
  mine(type("o", "c"));
  assert.deepEqual([replica.mappingFrom(1).map(3), replica.mappingFrom(2).map(5)], [6, 6]);
  assert.deepEqual([replica.mappingFrom(0), replica.mappingFrom(3)], [null, null]);
});

test("undo and redo leave what another typed inside a paste", async () => {
  const tab = open();
  tab.mine(type("one", " pasted text"));
  tab.save();
  tab.theirs(type("pasted", " THEIRS"));
  assert.equal(await tab.run(undo), "one THEIRS|two words|three");
  assert.match(await tab.run(redo), /^one( pasted text THEIRS| THEIRS pasted text)\|/);
  assert.equal(await tab.run(undo), "one THEIRS|two words|three");
});

test("undo of a new block leaves what another typed in it", async () => {
  const tab = open();
  tab.mine((tr) => tr.insert(5, paragraph("mine")));
  tab.save();
  tab.theirs(type("mi", "THEIRS"));
  assert.equal(await tab.run(undo), "one|THEIRS|two words|three");
});

test("undo of a move takes along what another typed since", async () => {
  const tab = open();
  tab.mine(moveToEnd("two"));
  tab.save();
  tab.theirs(type("two", " THEIRS"));
  assert.equal(await tab.run(undo), "one|two THEIRS words|three");
});

test("undo of a move whose old place is gone keeps the block", async () => {
  const tab = open();
  tab.mine((tr) => tr.insert(tr.doc.content.size, paragraph("four")), closeHistory, moveToEnd("two"));
  tab.save();
  tab.theirs((tr) => tr.delete(0, 12));
  assert.match(await tab.run(undo), /two words/);
});

test("typing that followed a moved block can be undone", async () => {
  const tab = open();
  tab.mine(...keys("two", " more"));
  tab.theirs(moveToEnd("two"));
  assert.equal(await tab.run(undo), "one|three|two words");
});

test("an undo that is still unsent cannot lose the words that it stepped around", async () => {
  const rewrite = (text) => (tr) => {
    const $pos = block(tr, "two");
    return tr.replaceWith($pos.before(), $pos.after(), schema.node("paragraph", { id: "other" }, schema.text(text)));
  };
  const around = (tr) => replace("two pasted", "")(replace(" text words", "")(tr));
  for (const edit of [moveToEnd("two"), toCode, split("pasted"), around, rewrite("THEIRS")]) {
    const tab = open();
    tab.mine(type("two", " pasted text"));
    tab.save();
    tab.theirs(type("pasted", " THEIRS"));
    await tab.run(undo);
    assert.equal(new Set(tab.replica.pending.map(({ seq }) => seq)).size, 1, "the undo is one edit");
    tab.theirs(edit);
    assert.equal(textOf(tab.state.doc).match(/THEIRS/g)?.length, 1, `${edit} gives ${textOf(tab.state.doc)}`);
  }
});

test("words that are dragged to a place that has gone stay where they were", () => {
  const tab = open();
  tab.mine((tr) => type("thr", "words")(replace("words", "")(tr)));
  tab.theirs(remove("three"));
  assert.equal(textOf(tab.state.doc), "one|two words");
});
