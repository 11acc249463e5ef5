import assert from "node:assert/strict";
import { test } from "node:test";
import { Site } from "./site.js";
import { Trial } from "./trial.js";

const count = Number(process.env.TRIALS ?? 300);
const first = Number(process.env.SEED ?? 1);
const sideBySide = 20;

test(`five editors converge, and no letter is lost or doubled, in ${count} trials`, async (t) => {
  const site = await Site.start();
  t.after(() => site.server.remove());
  const total = { commits: 0, typed: 0, handedBack: 0 };
  const failures = [];
  for (let done = 0; done < count && failures.length < 5; done += sideBySide) {
    const numbers = Array.from({ length: Math.min(sideBySide, count - done) }, (_, i) => first + done + i);
    const trials = numbers.map(async (number, i) => {
      try {
        const counts = await new Trial(site, number).run(() => i === 0 && site.crash());
        for (const name in total) total[name] += counts[name];
      } catch (error) {
        failures.push(`seed ${number}: ${error.stack}`);
      }
    });
    await Promise.all(trials);
  }
  t.diagnostic(JSON.stringify(total));
  assert.equal(failures.length, 0, failures.join("\n\n"));
  assert.ok(
    total.commits > 10 * count && total.handedBack < total.typed / 2,
    "the trials saved too little to prove much",
  );
});
