// One round of one kind of work on a new server, Stet's or the peer's. The same code drives both.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { schema } from "../../client/schema";
import { until } from "../../live/site.js";
import { Hocuspocus } from "./hocuspocus.js";
import { Stet } from "./stet.js";
import { delays, keysOf, seat, type } from "./typing.js";

const job = JSON.parse(readFileSync(0, "utf8"));
job.page = schema.nodeFromJSON(job.page);
job.keys = job.trace ? keysOf(job.trace) : [...job.text];
const side = job.peer ? new Hocuspocus() : new Stet();

const status = (file) => readFileSync(`/proc/${side.process.pid}/${file}`, "utf8");
const mebibytes = (name) => status("status").match(`${name}:\\s*(\\d+)`)[1] / 1024;
function cpuMicroseconds() {
  const [user, system] = status("stat").split(") ")[1].split(" ").slice(11, 13);
  return (Number(user) + Number(system)) * 10_000;
}
const quantile = (sorted, share) => sorted[Math.ceil(share * sorted.length) - 1];

/** Either server saves, or indexes, within this long of the last key. */
const afterwork = 3000;

const works = {
  async typing(ids) {
    const pages = await seat(side, ids, job);
    const before = cpuMicroseconds();
    const edits = await type(pages);
    await until(() => pages.flat().every(({ acknowledged, keys }) => acknowledged >= keys.length));
    await sleep(afterwork);
    const figures = { cpu: (cpuMicroseconds() - before) / edits, memory: mebibytes("VmHWM") };
    const sorted = Float64Array.from(pages.flatMap((page) => delays(side, page))).sort();
    return { ...figures, median: quantile(sorted, 0.5), p99: quantile(sorted, 0.99) };
  },

  async kill([id]) {
    const [page] = await seat(side, [id], job);
    await type([page]);
    await side.stop("SIGKILL");
    await side.start();
    const { textAt } = await side.load(id);
    const lost = page.map(({ acknowledged, texts, block }) =>
      Math.max(0, acknowledged - texts.lastIndexOf(textAt(block))),
    );
    return { lost: lost.reduce((sum, count) => sum + count) };
  },

  async open([id]) {
    const timed = async () => {
      const began = performance.now();
      const { textAt } = await side.load(id);
      const took = performance.now() - began;
      assert.equal(textAt(job.page.childCount - 1), job.page.lastChild.textContent);
      return took;
    };
    // This warms up the client, and the restart cools the server again.
    for (let i = 0; i < 3; i++) await timed();
    await side.stop();
    await side.start();
    return {
      cold: await timed(),
      warm: quantile(
        [await timed(), await timed(), await timed()].sort((a, b) => a - b),
        0.5,
      ),
    };
  },

  async idle() {
    await sleep(afterwork);
    return { memory: mebibytes("VmRSS") };
  },
};

try {
  const ids = await side.fill(job, job.pages);
  await side.start();
  console.log(JSON.stringify(await works[job.work](ids)));
} finally {
  await side.stop("SIGKILL");
}
process.exit();
