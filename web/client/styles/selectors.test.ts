import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

// Chromium pools what follows every :has(), so one such rule makes each of them restyle a whole page.
test("no selector goes on from a :has() to elements of which a page has thousands", () => {
  const flags = ["--bundle", "--minify", "--supported:nesting=false", "--external:*.svg"];
  const css = execFileSync("node_modules/.bin/esbuild", ["client/styles/app.css", ...flags], { encoding: "utf8" });
  const selectors = [...css.matchAll(/([^{}]*:has\([^{}]*)\{/g)].flatMap(([, list]) => {
    let flat = list;
    const inner = /\(([^()]*)\)/g;
    while (flat.includes("(")) flat = flat.replace(inner, (_, inside) => (inside.includes(":has") ? ":has" : ""));
    return flat.split(",");
  });
  assert.ok(selectors.length > 10);
  assert.deepEqual(
    selectors.filter((selector) =>
      /:has.*[ >+~](\*|p|li|ul|ol|div|span|a|td)?(:[\w:-]+)?$/.test(selector.replace(/:is$/, ".is")),
    ),
    [],
  );
});
