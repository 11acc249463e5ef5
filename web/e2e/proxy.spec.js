import { expect, test } from "./support/fixtures.js";
import { gate, Model } from "./support/model.js";

test.skip(!process.env.STET_PROXY, "make test-proxy runs this");

test("streams, large files and cookies come through the proxy", async ({ stet, as }) => {
  const model = await Model.start();
  stet.flags = model.flags;
  await stet.restart();
  const id = await stet.create("We ship on Friday.");
  const headers = { Authorization: `Bearer ${await stet.token("Ana")}` };

  await test.step("the model says its next word only once the caller has the last", async () => {
    const words = ["Quokka ", "wombat ", "numbat ", "bilby ", "dingo "];
    const gates = words.map(gate);
    model.script.push(words.flatMap((word, i) => [word, gates[i]]));
    const messages = [{ id: "m", role: "user", content: "When do we ship?" }];
    const body = JSON.stringify({ threadId: "t", runId: "r", messages, forwardedProps: { document_id: id } });
    const reply = await fetch(`${stet.url}/api/v1/runs`, { method: "POST", headers, body });
    let heard = "";
    for await (const text of reply.body.pipeThrough(new TextDecoderStream())) {
      heard += text;
      for (const [i, word] of words.entries()) if (heard.includes(word.trim())) gates[i].open();
    }
    expect(heard).toContain("RUN_FINISHED");
    model.stop();
  });

  await test.step("a file of 30 MB goes up and comes back", async () => {
    const body = Buffer.alloc(30_000_000, "合同");
    const made = await fetch(`${stet.url}/api/v1/documents/${id}/files?name=a.bin`, { method: "POST", headers, body });
    const file = await fetch(stet.url + (await made.json()).url, { headers });
    expect(body.equals(Buffer.from(await file.arrayBuffer()))).toBe(true);
  });

  await test.step("a browser stays on the public address, with cookies for https alone", async () => {
    const ana = await as("Ana", id);
    expect(ana.url()).toBe(`${stet.url}/d/${id}`);
    expect(new Set((await ana.context().cookies()).map(({ secure }) => secure))).toEqual(new Set([true]));
  });
});
