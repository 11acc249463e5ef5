import { ask, decide, editor, expect, open, saved, textOf } from "../support/fixtures.js";

/** The page's first five list items, and what the model makes of them. */
export const items = [
  ["an important part of our job", "central to our job"],
  ["from across the globe", "all over the world"],
  ["affects team morale", "shapes how the team feels"],
  ["make them comfortable with the team", "put them at ease"],
  ["doing code reviews alienate", "in reviews drive people away"],
];

export async function localModel(week) {
  const { stet, model, look, mei, bo, idOf } = week;
  stet.flags.push(...model.flags);
  await stet.restart();
  const id = idOf("Inclusion in Code Review");
  const [original, blocks] = [await stet.markdown(id), await stet.blocks(id)];
  for (const page of [mei, bo]) await open(page, id);

  const edit = ([old, polished]) => {
    const { id, text } = blocks.find((block) => block.text.includes(old));
    return { block: id, action: "rewrite", text: text.replace(old, polished) };
  };
  const polish = async (...rewrites) => {
    model.script.push([JSON.stringify({ edits: rewrites.map(edit) })]);
    await editor(mei)
      .getByText(items[0][0])
      .click({ position: { x: 1, y: 5 } });
    await editor(mei)
      .getByText(items[4][0])
      .click({ modifiers: ["Shift"] });
    await expect(mei.locator("[data-scope]")).toContainText("5 selected blocks");
    return ask(mei, "Polish these");
  };

  const refused = await polish(...items, ["Inequitable review", "Unfair review"]);
  await expect(refused).toContainText("Outside the selection");
  expect(await mei.evaluate(() => [...CSS.highlights.get("held")].join())).toContain(items[2][0]);
  await expect(mei.locator("#tree [aria-current]")).toBeInViewport();
  await look(mei, "out-of-scope");
  const run = await stet.call(await stet.token("Mei"), `/runs/${await refused.getAttribute("data-run")}`);
  expect(JSON.stringify(run)).toContain("block_target_out_of_scope");
  expect((await stet.op("document_info", { document_id: id })).open_shadow_ids).toEqual([]);

  await expect(await polish(...items)).toContainText("5 changes await review");
  const [shadow] = (await stet.op("document_info", { document_id: id })).open_shadow_ids;
  const pending = items.map(([old, polished]) => ({
    status: "pending",
    before: expect.stringContaining(old),
    after: expect.stringContaining(polished),
  }));
  for (const reload of [false, true]) {
    if (reload) await mei.reload();
    await expect(mei.locator(".review-bar")).toContainText("5 proposed changes");
    await expect(editor(mei).locator(".change:has(del):has(ins)")).toHaveCount(5);
    expect((await stet.api(`/shadows/${shadow}`)).changes).toMatchObject(pending);
  }
  await saved(mei);
  await look(mei, "five-changes");

  const starts = [
    "as software professionals",
    "In ISE we work",
    "How we communicate",
    "welcome new",
    "Rude or personal",
  ];
  for (const [i, words] of starts.entries()) await decide(mei, words, i < 3 ? "Accept" : "Reject");
  expect(await stet.markdown(id)).toBe(items.slice(0, 3).reduce((text, item) => text.replace(...item), original));
  for (const [, polished] of items.slice(0, 3)) await expect.poll(() => textOf(bo)).toContain(polished);
  await expect(editor(bo).locator(".change")).toHaveCount(0);
  Object.assign(week, { inclusion: { id, original } });
}
