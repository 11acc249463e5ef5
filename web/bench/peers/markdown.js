// The peer of Markdown in and out. Its schema has no tables, math or footnotes, so it does less than Stet does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { defaultMarkdownParser, defaultMarkdownSerializer } from "prosemirror-markdown";

const warmUps = 3;
/** After this many milliseconds no further pass is begun. */
const patience = 2000;
const { sources, count } = JSON.parse(readFileSync(0, "utf8"));

function timed(inputs, convert) {
  let outputs;
  const passes = (most) => {
    const samples = [];
    for (const first = performance.now(); samples.length < most && performance.now() - first < patience; ) {
      const began = performance.now();
      outputs = inputs.map(convert);
      samples.push(performance.now() - began);
    }
    return samples;
  };
  passes(warmUps);
  const samples = passes(count);
  return [outputs, samples];
}

const [pages, reading] = timed(sources, (source) => defaultMarkdownParser.parse(source));
const [texts, writing] = timed(pages, (page) => defaultMarkdownSerializer.serialize(page));
assert.ok(texts.join("").length > sources.join("").length / 2, "most of the text is gone");
console.log(JSON.stringify({ reading, writing }));
