// Prints what ProseMirror makes of random pages and steps, one trial a line, for the Go tests to agree with.
// Arguments: the kind of trial, and how many. Each trial is seeded with its number.
import { htmlTrial } from "./html";
import { jsonTrial } from "./json";
import { seed } from "./random";
import { rebaseTrial, stepsTrial } from "./trials";

declare const process: { argv: string[] };

const trials = { steps: stepsTrial, rebase: rebaseTrial, json: jsonTrial, html: htmlTrial };
const [kind, count] = process.argv.slice(2);

for (let number = 1; number <= Number(count); number++) {
  seed(Math.imul(number, 0x9e3779b1));
  console.log(JSON.stringify(trials[kind as keyof typeof trials]()));
}
