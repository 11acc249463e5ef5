import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setImmediate as breathe } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { Fragment, Slice } from "@tiptap/pm/model";
import { schema } from "../client/schema";
import { Site, textOf, until } from "./site.js";

// A patch is a position and a count of code points to delete, and the text to insert.
const traces = {
  "a small trace": () => ({
    txns: [
      [0, 0, "Hi 😀\n\n世界"],
      [4, 0, "!"],
      [5, 2, " "],
      [0, 2, "Hello\nthere"],
      [12, 1, "𠮷"],
    ].map((patch) => ({ patches: [patch] })),
    endContent: "Hello\nthere 𠮷! 世界",
  }),
};
for (const name of process.env.STET_CORPUS ? ["json-crdt-blog-post", "seph-blog1"] : []) {
  traces[name] = () => JSON.parse(gunzipSync(readFileSync(join(process.env.STET_CORPUS, "traces", `${name}.json.gz`))));
}

let site;
before(async () => {
  site = await Site.start();
});
after(() => site.server.remove());

/** Each line of the trace is a paragraph. */
function positionOf(doc, offset) {
  let pos = 1;
  for (const line of doc.content.content) {
    line.points ??= [...line.textContent].length;
    if (offset <= line.points) {
      return (
        pos + (line.points === line.content.size ? offset : [...line.textContent].slice(0, offset).join("").length)
      );
    }
    offset -= line.points + 1;
    pos += line.content.size + 2;
  }
}

function sliceOf(text) {
  const lines = text.split("\n").map((line) => Fragment.from(line ? schema.text(line) : null));
  if (lines.length === 1) return new Slice(lines[0], 0, 0);
  return new Slice(Fragment.from(lines.map((line) => schema.node("paragraph", null, line))), 1, 1);
}

for (const [name, read] of Object.entries(traces)) {
  test(`${name} replays through the socket to its exact text`, async (t) => {
    const { txns, endContent } = read();
    const page = await site.create("");
    const tab = site.tab(page, await site.load(page), "typist");
    t.after(() => tab.session.close());
    for (const [i, { patches }] of txns.entries()) {
      tab.edit((tr) => {
        for (const [at, deleted, text] of patches) {
          const from = positionOf(tr.doc, at);
          tr.replace(from, deleted ? positionOf(tr.doc, at + deleted) : from, sliceOf(text));
        }
      });
      if (i % 200 === 0) await tab.session.saved();
    }
    await tab.session.saved();
    await site.crash();
    const { doc } = await site.load(page);
    assert.deepEqual(textOf(doc).split("\n"), endContent.split("\n"));
    assert.equal(textOf(tab.state.doc), textOf(doc));
    assert.deepEqual(tab.losses, []);
  });
}

test("kill -9 while three people type loses nothing that was acknowledged", async (t) => {
  const page = await site.create("a\n\nb\n\nc");
  const start = await site.load(page);
  const tabs = ["a", "b", "c"].map((client) => site.tab(page, start, client));
  t.after(() => tabs.map(({ session }) => session.close()));
  let typed = "";
  for (let round = 1; round <= 5; round++) {
    while (tabs[0].session.replica.version < 30 * round) {
      const key = String(typed.length % 10);
      typed += key;
      for (const [i, tab] of tabs.entries()) {
        tab.edit((tr) => tr.insertText(key, tr.doc.resolve(0).posAtIndex(i + 1) - 1));
      }
      await breathe();
    }
    await site.server.stop("SIGKILL");
    await until(() => tabs.every(({ session }) => session.status.state === "offline"));
    const acknowledged = tabs.map(({ session: { replica } }) => [replica.version, replica.confirmed]);
    await site.server.start();
    const log = await site.history(page, start.doc);
    for (const [version, doc] of acknowledged) assert.ok(log[version - 2].doc.eq(doc), `version ${version} is gone`);
  }
  await Promise.all(tabs.map(({ session }) => session.saved()));
  assert.equal(textOf((await site.load(page)).doc), `a${typed}\nb${typed}\nc${typed}`);
});

test("thousands of keys typed offline merge with the commits that were missed", async (t) => {
  const page = await site.create("a\n\nb");
  const start = await site.load(page);
  const busy = site.tab(page, start, "busy");
  const end = (tr, block) => tr.doc.resolve(0).posAtIndex(block + 1) - 1;
  for (let i = 0; i < 1000; i++) {
    busy.edit((tr) => tr.insertText("x", end(tr, 0)));
    await busy.session.saved();
  }
  const began = performance.now();
  const away = site.tab(page, start, "away");
  t.after(() => [busy, away].map(({ session }) => session.close()));
  for (let i = 0; i < 5000; i++) {
    away.edit((tr) => (i % 10 === 9 ? tr.delete(end(tr, 1) - 1, end(tr, 1)) : tr.insertText("y", end(tr, 1))));
  }
  let during = 0;
  for (; away.session.status.state !== "saved"; during++) {
    busy.edit((tr) => tr.insertText("x", end(tr, 0)));
    await busy.session.saved();
  }
  t.diagnostic(`merged in ${Math.round(performance.now() - began)} ms, beside ${during} more commits`);
  assert.equal(textOf((await site.load(page)).doc), `a${"x".repeat(1000 + during)}\nb${"y".repeat(4000)}`);
});

test("typing that is too much effort for one batch arrives in several", async (t) => {
  const long = "x".repeat(1 << 20);
  const page = await site.create(long);
  const away = site.tab(page, await site.load(page), "away");
  t.after(() => away.session.close());
  for (let i = 0; i < 1000; i++) away.edit((tr) => tr.insertText("y", 1));
  await away.session.saved();
  assert.ok(textOf((await site.load(page)).doc) === "y".repeat(1000) + long, "typing was lost");
  assert.ok(away.session.replica.version > 2, "it went in one batch");
});
