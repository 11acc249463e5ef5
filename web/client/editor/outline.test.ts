import assert from "node:assert/strict";
import { test } from "node:test";
import { EditorState, TextSelection } from "@tiptap/pm/state";
import { schema } from "../schema";
import { splitText } from "./enter";
import { idsBetween, uniqueIDs } from "./ids";
import { backspaceAtStart, deleteAtEnd } from "./join";
import { indent, outdent } from "./outline";

// A page is written as an outline: "- " makes an item and "> " a quote, two spaces nest, and | is the cursor.
// Each line's first word is its id, so a result shows where ids went: "Red:Red", or "*:Blue" under a new one.
function blocks(lines) {
  const result = [];
  while (lines.length > 0) {
    const [, marker, text] = lines.shift().match(/^([->] )?(.*)/);
    const id = text.replace("|", "").split(" ")[0] || "empty";
    const lead = schema.node("paragraph", { id }, text ? schema.text(text) : []);
    const children = [];
    while (lines[0]?.startsWith("  ")) children.push(lines.shift().slice(2));
    result.push(
      marker ? schema.node(marker === "- " ? "item" : "blockquote", null, [lead, ...blocks(children)]) : lead,
    );
  }
  return result;
}

function page(source) {
  const { tr } = EditorState.create({ doc: schema.node("doc", null, blocks(source.split("\n"))) });
  let cursor = 1;
  tr.doc.descendants((node, pos) => {
    if (node.text?.includes("|")) cursor = pos + node.text.indexOf("|");
  });
  const { doc } = tr.delete(cursor, cursor + 1);
  return EditorState.create({ doc, selection: TextSelection.create(doc, cursor), plugins: [uniqueIDs()] });
}

function outline(node) {
  if (node.isTextblock) return [`${node.attrs.id.length === 10 ? "*" : node.attrs.id}:${node.textContent}`];
  const lines = node.children.flatMap(outline);
  const marker = { item: "- ", blockquote: "> " }[node.type.name];
  return marker ? lines.map((line, i) => (i === 0 ? marker : "  ") + line) : lines;
}

const rawSplit = (tr) => tr.split(tr.selection.from);
const copyBefore = (tr) => tr.insert(0, tr.doc.firstChild);

for (const [name, change, before, after] of [
  ["Enter in the middle", splitText, "Red |Blue", "Red:Red \n*:Blue"],
  ["Enter at the start", splitText, "|Red", "*:\nRed:Red"],
  ["Enter at the start of an item", splitText, "- |a\n  - b", "- *:\n- a:a\n  - b:b"],
  ["Enter at the end of a parent item", splitText, "- a|\n  - b", "- a:a\n  - *:\n  - b:b"],
  ["Enter in an empty nested item", splitText, "- a\n  - |", "- a:a\n- empty:"],
  ["Enter on the last line of a quote", splitText, "> a\n  |", "> a:a\nempty:"],
  ["Tab", indent, "- a\n- b|\n  - c", "- a:a\n  - b:b\n    - c:c"],
  ["Shift-Tab", outdent, "- a\n  - b|\n  - c", "- a:a\n- b:b\n  - c:c"],
  ["Backspace in a lead", backspaceAtStart, "- |a\n  - b", "a:a\n- b:b"],
  ["Backspace after a nested item", backspaceAtStart, "- a\n  - b\n|c", "- a:a\n  - b:bc"],
  ["Backspace after an empty item", backspaceAtStart, "- \n|c", "- c:c"],
  ["Delete before an item", deleteAtEnd, "a|\n- b\n  - c", "a:ab\n- c:c"],
  ["any split at the start", rawSplit, "|Red", "*:\nRed:Red"],
  ["any split at the end", rawSplit, "Red|", "Red:Red\n*:"],
  ["a copy before its original", copyBefore, "Red|", "*:Red\nRed:Red"],
]) {
  test(`${name} keeps ids with their text`, () => {
    const state = page(before);
    const { tr } = state;
    assert.ok(change(tr));
    assert.equal(outline(state.apply(tr).doc).join("\n"), after);
  });
}

test("any two keys, anywhere, leave a valid page with its text in order", () => {
  const keys = [splitText, indent, outdent, backspaceAtStart, deleteAtEnd];
  const pressEverywhere = (state) => {
    const places = [];
    state.doc.descendants((node, pos) => {
      if (node.isTextblock) for (let i = 1; i < node.nodeSize; i++) places.push(pos + i);
    });
    return places.flatMap((pos) =>
      keys.map((key) => {
        const tr = state.tr.setSelection(TextSelection.create(state.doc, pos));
        return key(tr) ? state.apply(tr) : state;
      }),
    );
  };
  const start = page("a|\n- b\n  - \n    c\n  > d\n    - e\n  f\n> g");
  for (const { doc } of pressEverywhere(start).flatMap(pressEverywhere)) {
    doc.check();
    assert.equal(doc.textContent, "abcdefg");
    assert.equal(new Set(idsBetween(doc, 0, doc.content.size)).size, outline(doc).length);
  }
});

test("a remote change gets no repair", () => {
  const state = page("Red |Blue");
  const { doc } = state.apply(rawSplit(state.tr).setMeta("remote", true));
  assert.deepEqual(outline(doc), ["Red:Red ", "Red:Blue"]);
});
