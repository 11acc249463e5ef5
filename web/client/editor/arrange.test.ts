import assert from "node:assert/strict";
import { test } from "node:test";
import { AllSelection, EditorState, Selection, TextSelection } from "@tiptap/pm/state";
import { schema } from "../schema";
import { hasMeta } from "../schema/meta";
import { duplicateBlocks, leaveBlocks, nudgeBlocks, selectBlocks, stepBlocks } from "./arrange";
import { convert } from "./convert";
import { addColumn, addRow, alignColumns, removeColumns, removeTable, toggleHeader } from "./grid";
import { freshMeta, uniqueIDs } from "./ids";
import { indent, outdent } from "./outline";
import { removeBlocks } from "./selection";

const block = (type, ...content) => schema.node(type, freshMeta(), content);
const text = (type, words) => block(type, schema.text(words));
const row = (type, ...cells) => block("tableRow", ...cells.map((words) => text(type, words)));
const page = block(
  "doc",
  text("frontMatter", "A"),
  block("paragraph", schema.text("B"), schema.node("mention", { label: "C" })),
  block("item", text("paragraph", "D"), block("item", text("paragraph", "E")), text("codeBlock", "F")),
  block("divider"),
  block("table", row("tableHeader", "G"), row("tableCell", "H", "I", "J"), row("tableCell", "K", "L")),
  block("callout", text("paragraph", "M"), text("heading", "N")),
);

const shapes = ["paragraph", "heading", "codeBlock", "blockquote"].map((type) => ({ type }));
const keeping = [
  ...[...shapes, { type: "item", attrs: { kind: "bullet", checked: false } }].map((to) => (tr) => convert(tr, to)),
  ...[1, -1].flatMap((way) => [
    (tr) => nudgeBlocks(tr, way),
    (tr) => stepBlocks(tr, way, true),
    (tr) => stepBlocks(tr, way, false),
    (tr) => leaveBlocks(tr, way),
  ]),
  (tr) => addRow(tr, "top"),
  (tr) => addColumn(tr, "right"),
  (tr) => alignColumns(tr, "center"),
  toggleHeader,
  indent,
  outdent,
  selectBlocks,
];
const changes = [...keeping, duplicateBlocks, removeBlocks, removeColumns, removeTable];

const letters = (doc) =>
  (doc.textBetween(0, doc.content.size, "", (leaf) => leaf.attrs.label ?? "").match(/[A-Z]/g) ?? []).sort().join("");

test("any changes to any blocks leave a valid page with distinct ids, and only removing loses text", () => {
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  for (let trial = 0; trial < 200; trial++) {
    let state = EditorState.create({ doc: page, plugins: [uniqueIDs()] });
    for (let turn = 0; turn < 12; turn++) {
      const { tr, doc } = state;
      const $any = () => doc.resolve(below(doc.content.size));
      const choice = below(12);
      if (choice < 4) tr.setSelection(Selection.near($any()));
      else if (choice < 6) tr.setSelection(TextSelection.between($any(), $any()));
      else if (choice === 6) tr.setSelection(new AllSelection(doc));
      if (below(3) === 0) selectBlocks(tr);
      const change = changes[below(changes.length)];
      const story = `${change} at ${tr.selection.from}-${tr.selection.to} in ${doc}`;
      assert.doesNotThrow(() => {
        if (change(tr)) state = state.apply(tr);
        state.doc.check();
      }, story);
      if (keeping.includes(change)) assert.equal(letters(state.doc), letters(doc), story);
      const ids = [];
      state.doc.descendants((node) => void (hasMeta(node.type) && ids.push(node.attrs.id)));
      assert.equal(new Set([null, ...ids]).size, ids.length + 1, story);
    }
  }
});
