// People who type into either server, each at the end of a block of their own, on a schedule that no stall moves.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";

const keyEvery = 200;

/** The single keys of a trace. Backspace is the empty text. */
export function keysOf(trace) {
  return JSON.parse(gunzipSync(readFileSync(trace)))
    .txns.flatMap(({ patches }) => patches)
    .filter(([, deleted, text]) => deleted + text.length === 1)
    .map(([, , text]) => text.replace("\n", " "));
}

/** Some keys, of which no Backspace reaches into the page's own text, and the block's text after each. */
function script(all, from, count, text) {
  const [keys, texts] = [[], [text]];
  for (let i = from; keys.length < count; i++) {
    const [key, last] = [all[i % all.length], texts.at(-1)];
    if (!key && last === text) continue;
    keys.push(key);
    texts.push(key ? last + key : last.slice(0, -1));
  }
  return { keys, texts };
}

export async function seat(side, ids, { page, keys, each, seconds }) {
  const scripts = Array.from({ length: each }, (_, i) => {
    const block = Math.floor((i * page.childCount) / each);
    return { block, ...script(keys, i * 997, (seconds * 1000) / keyEvery, page.child(block).textContent) };
  });
  const pages = [];
  for (const id of ids) {
    const join = async (script) => Object.assign(await side.typist(id, script.block, script.keys), script);
    pages.push(await Promise.all(scripts.map(join)));
  }
  return pages;
}

/** Starts are spread over one interval, with a page's typists far apart. */
export async function type(pages) {
  const typists = pages[0].flatMap((_, i) => pages.map((page) => page[i]));
  const start = performance.now();
  for (const [i, typist] of typists.entries()) typist.due = (key) => start + (key + i / typists.length) * keyEvery;
  for (const key of typists[0].keys.keys()) {
    for (const typist of typists) {
      while (typist.due(key) > performance.now()) await sleep(typist.due(key) - performance.now());
      typist.press(key);
    }
  }
  return typists.length * typists[0].keys.length;
}

/** How long each key took to reach each other typist of its page. Fails unless all end with the same text. */
export function delays(side, page) {
  const taken = [];
  for (const reader of page) {
    const others = new Map(page.filter((t) => t !== reader).map((typist) => [typist.block, { typist, seen: 0 }]));
    side.replay(reader.heard, (at, block, text) => {
      const other = others.get(block);
      if (!other) return;
      // Keys that undo each other can arrive together, and then change nothing.
      const upTo = other.typist.texts.findLastIndex((known, key) => known === text && other.typist.due(key - 1) <= at);
      assert.ok(upTo >= 0, `nobody typed ${text}`);
      while (other.seen < upTo) taken.push(at - other.typist.due(other.seen++));
    });
    for (const { typist, seen } of others.values()) assert.equal(typist.texts[seen], typist.texts.at(-1));
  }
  return taken;
}
