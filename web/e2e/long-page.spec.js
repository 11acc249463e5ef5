import { editor, expect, saved, select, test } from "./support/fixtures.js";

test("typing in a very long page lays out only what is near, and nothing seems to move", async ({ stet, as }) => {
  const sections = Array.from({ length: 300 }, (_, n) => `## Part ${n}\n\nText ${n}.\n\n1. First ${n}\n2. Second ${n}`);
  const id = await stet.create(sections.join("\n\n"));
  const ana = await as("Ana", id);
  const block = (text) => editor(ana).getByText(text, { exact: true });
  const layout = () =>
    block("Part 150").evaluate((heading) => [
      heading.getBoundingClientRect().top,
      heading.closest(".scroller").scrollHeight,
    ]);
  const typeOn = async () => {
    await ana.keyboard.type("0123456789");
    await expect(block("Part 0")).toBeHidden();
    await expect(block("Part 299")).toBeHidden();
  };

  await block("Text 150.").evaluate((paragraph) => paragraph.scrollIntoView({ block: "center" }));
  await select(ana, "Text 150.", "end");
  const before = await layout();
  await typeOn();
  for (const [i, measure] of (await layout()).entries()) expect(Math.abs(measure - before[i])).toBeLessThan(2);

  await block("Part 150").hover();
  const [handle, heading] = [await ana.locator(".block-handle").boundingBox(), await block("Part 150").boundingBox()];
  expect(Math.abs(handle.y - heading.y)).toBeLessThan(heading.height);

  await ana.keyboard.type("\nNew line");
  await stet.op("create_block", { document_id: id, content: "Far above", before_text: "Text 3." });
  await expect(block("Far above")).toBeAttached();
  await expect(block("New line")).toBeInViewport();

  await ana.mouse.wheel(0, -5000);
  await expect(block("Part 0")).toBeVisible();
  await select(ana, "New line", "end");
  await typeOn();
  await ana.keyboard.press("ControlOrMeta+End");
  await ana.keyboard.type("!");
  await expect(block("Second 299!")).toBeInViewport();

  await ana.keyboard.type("0123456789");
  await expect(block("Part 0")).toBeHidden();
  await ana.getByLabel("Message to the assistant").click();
  await expect(block("Part 0")).toBeVisible();
  await saved(ana);
  expect(await stet.markdown(id)).toContain("Text 150.0123456789\n\nNew line0123456789\n");
});
