import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { EditorState } from "@tiptap/pm/state";
import { schema } from "../schema";
import { Dialer } from "./dialer";
import { Replica, syncPlugin } from "./replica";
import { Session } from "./session";

// These tests need a clock and a line that they control. Those in web/live use the real server.
beforeEach(() => mock.timers.enable({ apis: ["setTimeout"] }));
afterEach(() => mock.timers.reset());

function open(dialer = new Dialer(), sockets = []) {
  const doc = schema.node("doc", null, schema.node("paragraph", { id: "p" }, schema.text("One")));
  const tab = {
    sockets,
    losses: [],
    state: EditorState.create({ doc, plugins: [syncPlugin()] }),
    dispatch: (tr) => (tab.state = tab.state.apply(tr)),
    hear: (message) => sockets.at(-1).onmessage({ data: JSON.stringify(message) }),
    type(text) {
      tab.dispatch(tab.state.tr.insertText(text, tab.state.doc.content.size - 1));
      tab.session.edited();
    },
  };
  const openSocket = () => {
    const sent = [];
    sockets.push({ sent, send: (frame) => sent.push(JSON.parse(frame)), close() {} });
    return sockets.at(-1);
  };
  const onLoss = ({ text, reason }) => tab.losses.push([text, reason]);
  tab.session = new Session(new Replica(tab, 1), { member: "m", client: "c", dialer, openSocket, onLoss });
  tab.hear({ type: "ready", version: 1, size: 5 });
  return tab;
}

test("a line that goes silent is noticed, sooner if a batch is on it", () => {
  const [idle, typing] = [open(), open()];
  const states = () => [idle, typing].map(({ session }) => session.status.state);
  typing.type("!");
  mock.timers.tick(20_000);
  idle.hear({ type: "beat" });
  mock.timers.tick(40_000);
  assert.deepEqual(states(), ["saved", "offline"]);
  mock.timers.tick(5000);
  assert.deepEqual(states(), ["offline", "offline"]);
});

test("sockets that are down share one attempt, which backs off, and follow it when it gets through", () => {
  const [dialer, sockets] = [new Dialer(), []];
  const tabs = Array.from({ length: 10 }, () => open(dialer, sockets));
  const fail = () => sockets.map((socket) => socket.onclose?.({ code: 1006 }));
  for (let ms = 0; ms < 60_000; ms += 50) {
    fail();
    mock.timers.tick(50);
  }
  fail();
  const attempts = sockets.splice(0).length - tabs.length;
  assert.ok(attempts >= 12 && attempts <= 30, `${attempts} attempts in a minute`);
  dialer.tryNow();
  assert.equal(sockets.length, 1);
  tabs[0].hear({ type: "ready", version: 1, size: 5 });
  assert.equal(sockets.length, tabs.length);
});

test("a refused batch is handed back, and typing goes on", () => {
  const tab = open();
  tab.type(" too");
  tab.type(" much");
  tab.hear({ type: "refused", first: 1, seq: 1, error: { message: "Too large." } });
  assert.deepEqual([tab.losses, tab.session.status.state], [[[" too much", "Too large."]], "failed"]);
  tab.type("!");
  assert.deepEqual([tab.state.doc.textContent, tab.sockets[0].sent.at(-1).first], ["One!", 3]);
});

test("a long time's typing goes in shorter batches if the server finds one too large", () => {
  const tab = open();
  for (let key = 0; key < 1500; key++) tab.type("x");
  const { sent } = tab.sockets[0];
  for (let version = 1; sent.length > 0; ) {
    const { first, seq, steps } = sent.shift();
    if (steps.length > 20) tab.hear({ type: "refused", first, seq, error: { code: "too_large", message: "Less." } });
    else tab.hear({ type: "commit", version: ++version, client: "m:c", seq, steps });
  }
  assert.deepEqual([tab.losses, tab.session.status, tab.state.doc.textContent.length], [[], { state: "saved" }, 1503]);
});

test("a change too large for a frame is never sent", () => {
  const tab = open();
  tab.type("x".repeat(8 << 20));
  assert.match(tab.losses[0][1], /8 MiB/);
  assert.deepEqual([tab.sockets[0].sent, tab.state.doc.textContent], [[], "One"]);
});

test("typing is handed back, not sent, if the server has other content under the same version", () => {
  const tab = open();
  tab.session.connection.drop();
  tab.type(" unsent");
  mock.timers.tick(5000);
  tab.hear({ type: "ready", version: 1, size: 9 });
  assert.deepEqual([tab.losses[0][0], tab.sockets[1].sent, tab.session.broken], [" unsent", [], true]);
});

test("typing waits while the server's disk is full, and is sent when there is room", () => {
  const tab = open();
  tab.type(" kept");
  tab.sockets[0].onclose({ code: 4507, reason: "" });
  mock.timers.tick(5000);
  tab.hear({ type: "ready", version: 1, size: 5 });
  assert.match(tab.session.status.message, /disk is full/);
  tab.hear({ type: "commit", version: 2, client: "m:c", seq: 1, steps: tab.sockets[1].sent[0].steps });
  assert.deepEqual([tab.losses, tab.session.status, tab.state.doc.textContent], [[], { state: "saved" }, "One kept"]);
});
