import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { deliverDraft, draftOf } from "./draft";
import { Shelf } from "./shelf";
import { Server } from "./testing/server";

beforeEach(() => mock.timers.enable({ apis: ["setTimeout"] }));
afterEach(() => mock.timers.reset());

const textOf = (doc) => doc.textBetween(0, doc.content.size, "|");

function reconnect(server) {
  mock.timers.tick(5000);
  server.settle();
}

function emptyShelf() {
  const items = new Map();
  const store = {
    getItem: (key) => items.get(key),
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
  return new Shelf(store, "draft:");
}

function seeded(seed) {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

test("a batch whose answer a restart swallowed is applied once", () => {
  const server = new Server("One");
  const ana = server.join("ana");
  server.settle();
  ana.edit((tr) => tr.insertText(" two", 4));
  server.pass([...server.links][0], { down: false });
  server.restart();
  ana.edit((tr) => tr.insertText(" three", 8));
  assert.equal(ana.session.status.state, "offline");
  reconnect(server);
  assert.equal(textOf(server.doc), "One two three");
  assert.equal(ana.session.status.state, "saved");
});

test("typing in a block that someone deleted is handed back", () => {
  const server = new Server("One", "Two");
  const [ana, mei] = [server.join("ana"), server.join("mei")];
  server.settle();
  ana.edit((tr) => tr.delete(5, 10));
  for (const [i, letter] of [..."gone"].entries()) mei.edit((tr) => tr.insertText(letter, 7 + i));
  mei.edit((tr) => tr.insertText("Kept ", 1));
  server.settle();
  assert.equal(textOf(server.doc), "Kept One");
  assert.deepEqual(
    mei.losses.map(({ text }) => text),
    ["gone"],
  );
});

test("a refused batch is handed back, and typing goes on", () => {
  const server = new Server("One");
  const ana = server.join("ana");
  server.settle();
  server.refusal = "The page is too large.";
  ana.edit((tr) => tr.insertText(" too", 4));
  ana.edit((tr) => tr.insertText(" much", 8));
  server.settle();
  assert.deepEqual(ana.losses, [{ text: " too much", reason: server.refusal }]);
  assert.deepEqual(ana.session.status, { state: "failed", message: server.refusal });
  server.refusal = null;
  ana.edit((tr) => tr.insertText("!", 4));
  server.settle();
  assert.equal(textOf(server.doc), "One!");
  assert.ok(ana.host.state.doc.eq(server.doc));
});

test("a change too large for a frame is never sent", () => {
  const server = new Server("One");
  const ana = server.join("ana");
  server.settle();
  ana.edit((tr) => tr.insertText("x".repeat(8 << 20), 4));
  server.settle();
  assert.match(ana.losses[0].reason, /8 MiB/);
  assert.equal(server.commits.length, 0);
  assert.ok(ana.host.state.doc.eq(server.doc));
});

test("positions map from a recent version over commits and unsent steps", () => {
  const server = new Server("One");
  const ana = server.join("ana");
  ana.edit((tr) => tr.insertText("ab", 1));
  server.settle();
  ana.edit((tr) => tr.insertText("c", 1));
  const { replica } = ana.session;
  assert.deepEqual([replica.mappingFrom(0).map(2), replica.mappingFrom(1).map(4)], [5, 5]);
  assert.deepEqual([replica.mappingFrom(-1), replica.mappingFrom(2)], [null, null]);
});

test("a draft is merged once, though its tab and two others all send it", async () => {
  const server = new Server("One");
  const ana = server.join("ana");
  server.settle();
  ana.edit((tr) => tr.insertText(" two", 4));
  ana.edit((tr) => tr.insertText(" three", 8));
  const shelf = emptyShelf();
  shelf.put("ana", draftOf(ana.session.replica));
  ana.edit((tr) => tr.insertText(" four", 14));
  const deliveries = [1, 2].map(() => deliverDraft(shelf.get("ana"), shelf, ana.options));
  server.settle();
  await Promise.all(deliveries);
  assert.equal(textOf(server.doc), "One two three four");
  assert.deepEqual([shelf.get("ana"), ana.losses], [null, []]);
});

test("clients converge through delays, cuts and closed tabs, and no letter vanishes or doubles", async () => {
  for (let seed = 1; seed <= 200; seed++) {
    const random = seeded(seed);
    const server = new Server("first", "second");
    const clients = ["a", "b", "c", "d", "e"].map((name) => server.join(name));
    const [everyone, typed, deleted, deliveries] = [[...clients], [], [], []];
    for (let turn = 0; turn < 150; turn++) {
      const index = random(clients.length);
      const { host, edit, session, options } = clients[index];
      const { doc } = host.state;
      const $pos = doc.resolve(random(doc.content.size));
      const link = [...server.links][random(server.links.size)];
      const roll = random(100);
      if (roll < 30 && $pos.depth === 1) {
        typed.push(String.fromCharCode(0x4e00 + turn));
        edit((tr) => tr.insertText(typed.at(-1), $pos.pos));
      } else if (roll < 35 && $pos.depth === 1) {
        edit((tr) => tr.split($pos.pos));
      } else if (roll < 38 && $pos.depth === 1 && doc.childCount > 1) {
        deleted.push(...$pos.parent.textContent);
        edit((tr) => tr.delete($pos.before(), $pos.after()));
      } else if (roll === 40 && link) {
        server.cut(link);
      } else if (roll === 41) {
        const shelf = emptyShelf();
        shelf.put(options.client, draftOf(session.replica));
        session.connection.close();
        deliveries.push(deliverDraft(shelf.get(options.client), shelf, options));
        clients[index] = server.join(`tab${turn}`);
        everyone.push(clients[index]);
      } else if (link) {
        for (let i = random(4); i >= 0; i--) server.pass(link, { up: random(2) === 0 });
      }
      mock.timers.tick(20);
    }
    reconnect(server);
    await Promise.all(deliveries);
    for (const { host, session } of clients) {
      assert.ok(host.state.doc.eq(server.doc), `seed ${seed} diverged`);
      assert.equal(session.status.state, "saved", `seed ${seed}`);
      session.connection.close();
    }
    const page = textOf(server.doc);
    const handedBack = everyone.flatMap(({ losses }) => losses.map(({ text }) => text)).join("");
    for (const letter of typed) {
      assert.equal(page.indexOf(letter), page.lastIndexOf(letter), `seed ${seed} doubled ${letter}`);
      assert.ok(!(page.includes(letter) && handedBack.includes(letter)), `seed ${seed} handed back kept ${letter}`);
      const wasSaved = server.docs.some((doc) => doc.textContent.includes(letter));
      assert.ok(wasSaved || handedBack.includes(letter) || deleted.includes(letter), `seed ${seed} lost ${letter}`);
    }
  }
});
