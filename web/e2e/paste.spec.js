import { delay, paste, png, stored } from "./support/clipboard.js";
import { documentOf, editor, expect, saved, select, test, typeAfter } from "./support/fixtures.js";

const wordItem = (level, marker, text, list = 0) =>
  `<p class=MsoListParagraphCxSpMiddle style='margin-left:${level}in;mso-add-space:auto;\ntext-indent:-.25in;mso-list:l${list} level${level} lfo1'>` +
  `<![if !supportLists]><span\nstyle='font-family:Symbol'><span style='mso-list:Ignore'>${marker}<span\nstyle='font:7.0pt "Times New Roman"'>&nbsp;&nbsp;\n</span></span></span><![endif]>${text}<o:p></o:p></p>\n\n`;

const word = (body) =>
  `<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><meta name=Generator content="Microsoft Word 15">
<link rel=File-List href="file:///C:/Temp/clip_filelist.xml"><!--[if gte mso 9]><xml><w:View>Normal</w:View></xml><![endif]-->
<style><!-- p.MsoNormal {margin:0in; font-size:11.0pt;} --></style></head>
<body lang=EN-US style='tab-interval:.5in'><!--StartFragment-->${body}<!--EndFragment--></body></html>`;

const run = (text, weight = 400) =>
  `<span style="font-size:11pt;font-family:Arial;font-weight:${weight};font-style:normal;text-decoration:none;white-space:pre-wrap;">${text}</span>`;
const docsItem = (level, text) =>
  `<li dir="ltr" style="list-style-type:disc;font-weight:400;" aria-level="${level}"><p dir="ltr" role="presentation">${run(text)}</p></li>`;
const docs = (body) => `<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1f">${body}</b>`;

const visit = "# Visit\n\nBring **ID**\n\n- Forms\n  - Tax";

const foreign = {
  Word: [
    {
      html: word(
        "<h1>Visit<o:p></o:p></h1>\n\n<p class=MsoNormal>Bring <b style='mso-bidi-font-weight:normal'>ID</b><o:p></o:p></p>\n\n" +
          `<p class=MsoNormal><o:p>&nbsp;</o:p></p>${wordItem(1, "·", "Forms")}${wordItem(2, "o", "Tax")}`,
      ),
      text: "Visit\r\nBring ID\r\n· Forms\r\no Tax",
      files: [{ name: "image.png", base64: png }],
    },
    visit,
  ],
  "Word's numbers": [
    {
      html: word(
        wordItem(1, "3.", "三") + wordItem(2, "a.", "子") + wordItem(1, "4.", "四") + wordItem(1, "·", "点", 1),
      ),
    },
    "3. 三\n   1. 子\n4. 四\n\n- 点",
  ],
  "Google Docs": [
    {
      html: docs(
        `<h1 dir="ltr">${run("Visit", 700)}</h1><p dir="ltr">${run("Bring ")}${run("ID", 700)}</p><br>` +
          `<ul style="margin-top:0;">${docsItem(1, "Forms")}<ul>${docsItem(2, "Tax")}</ul></ul>`,
      ).concat('<br class="Apple-interchange-newline">'),
    },
    visit,
  ],
  "a checklist": [
    {
      html: docs(
        `<ul><li role="checkbox" aria-checked="true" aria-level="1"><img src="data:image/png;base64,${png}"><p>${run("Pack")}</p></li></ul>`,
      ),
    },
    "- [x] Pack",
  ],
  "a web page": [
    {
      html:
        '<article><h2>Setup<a class="headerlink" href="#s">¶</a></h2><script>alert(1)</script><p style="color:red">See <a href="https://example.org/a">this</a>, ' +
        'press <kbd>q</kbd>, <span class="katex"><math><annotation encoding="application/x-tex">x^2</annotation></math><span>x2</span></span></p>' +
        '<div class="highlight-source-go"><pre><span>a</span> := 1\n\tb\n</pre><button>Copy</button></div><blockquote><ul><li>q</li></ul></blockquote>' +
        '<p><img src="https://example.org/i.png" alt="i" onerror="alert(1)"></p></article>',
    },
    "## Setup\n\nSee [this](https://example.org/a), press `q`, $x^2$\n\n```go\na := 1\n\tb\n```\n\n> - q\n\n![i](https://example.org/i.png)",
  ],
  "an image as data": [
    { html: `<p>Before</p><p><img src="data:image/png;base64,${png}" alt="dot"></p><p>After</p>` },
    "Before\n\n![dot](/files/ID/image.png)\n\nAfter",
  ],
  "a spreadsheet": [
    {
      html: "<table><col width=64><tr><td>Name</td><td>Qty</td></tr><tr><td colspan=2>Nails</td></tr></table>",
      text: "Name\tQty\nNails\t\n",
    },
    "| Name | Qty |\n| --- | --- |\n| Nails |  |",
  ],
  "tab-separated text": [{ text: '名\t数\r\n"a\nb"\t2\r\n' }, "| 名 | 数 |\n| --- | --- |\n| a<br>b | 2 |"],
  "a code editor": [
    {
      text: "# no heading\nx = 1",
      html: "<div><span># no heading</span></div>",
      "vscode-editor-data": '{"mode":"python"}',
    },
    "```python\n# no heading\nx = 1\n```",
  ],
  "lines of text": [{ text: "12 Main St\nSpringfield\n" }, "12 Main St\n\nSpringfield"],
  Markdown: [{ text: `---\na: 1\n---\n\n${visit}` }, `---\na: 1\n---\n\n${visit}`],
};

test("what other programs copy becomes clean blocks", async ({ stet, as }) => {
  const id = await stet.create("");
  const ana = await as("Ana", id);
  await editor(ana).click();
  for (const [source, [data, markdown]] of Object.entries(foreign)) {
    await test.step(source, async () => {
      await paste(ana, data);
      await stored(stet, ana, id, markdown);
      await ana.keyboard.press("Control+z");
      await stored(stet, ana, id, "");
    });
  }
});

test("a paste lands where it was made: in text, lists and tables, late, plain and offline", async ({ stet, as }) => {
  const table = (...rows) => ["| A | B |", "| --- | --: |", ...rows].join("\n");
  const id = await stet.create(`One two\n\n- [x] item\n\n${table("| c | d |")}`);
  const ana = await as("Ana", id, { permissions: ["clipboard-read", "clipboard-write"] });
  await select(ana, "c", "start");
  await select(ana, "d");
  await paste(ana, { text: "1\t2\n3\t4\n" });
  await select(ana, "item", "end");
  await paste(ana, { text: "s\nmore" });
  await select(ana, "more", "end");
  await paste(ana, { text: "- a\n  - b" });
  const grown = "| A | B |  |\n| --- | --: | --- |\n| c | 1 | 2 |\n|  | 3 | 4 |";
  const rest = `- [x] items\n- [ ] more\n- a\n  - b\n\n${grown}`;
  await stored(stet, ana, id, `One two\n\n${rest}`);

  const release = await delay(ana, "**/markdown*");
  await select(ana, "two", "start");
  await paste(ana, { text: "**bold** " });
  await ana.keyboard.type("typed ");
  await stet.op("replace_text", { document_id: id, match_text: "One", find: "One", replace: "Zero and one" });
  await expect(editor(ana)).toContainText("Zero and one");
  release();
  await stored(stet, ana, id, `Zero and one **bold** typed two\n\n${rest}`);

  await ana.evaluate(() => navigator.clipboard.writeText("**x** "));
  await ana.keyboard.press("Control+Shift+v");
  stet.down = true;
  await ana.context().setOffline(true);
  await paste(ana, { text: "`y` " });
  await expect(editor(ana)).toContainText("typed **x** `y` two");
  await ana.context().setOffline(false);
  await stored(stet, ana, id, `Zero and one **bold** typed \\*\\*x\\*\\* \\\`y\\\` two\n\n${rest}`);
});

const rich = `## Plan

Some **bold *and* slanted**, \`code\`, [a link](https://example.org/a), $x_1$, 2 \\* 3 and a note[^1].

1. first
   - [x] nested
   - [ ] 第二
2. second

> [!tip]- Title
>
> Body

\`\`\`go
a := 1
\`\`\`

| A | B |
| :-: | --- |
| a\\|b | c |

[^1]: The note.`;

const selectBlocks = (page, first, last) =>
  page.locator("stet-page").evaluate(
    ({ editor }, texts) => {
      const found = {};
      editor.state.doc.descendants((node, pos) => {
        if (node.isTextblock) found[node.textContent] ??= [pos + 1, pos + node.nodeSize - 1];
      });
      editor.commands.setTextSelection({ from: found[texts[0]][0], to: found[texts[1]][1] });
      editor.view.focus();
    },
    [first, last],
  );

const clipboardOf = (page) =>
  page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    const read = async (type) => (await item.getType(type)).text();
    const lists = new DOMParser().parseFromString(await read("text/html"), "text/html").querySelectorAll("ul, ol");
    return {
      text: await read("text/plain"),
      lists: [...lists].map((l) => `${l.parentNode.localName} ${l.localName} ${l.children.length}`),
    };
  });

test("a copy is good HTML and Markdown and gets new ids, and a cut keeps its own", async ({ stet, as }) => {
  const id = await stet.create(rich);
  const original = await stet.markdown(id);
  const ana = await as("Ana", id, { permissions: ["clipboard-read", "clipboard-write"] });
  await selectBlocks(ana, "Plan", "The note.");
  await ana.keyboard.press("Control+c");
  const { text, lists } = await clipboardOf(ana);
  expect(lists).toEqual(["body ol 2", "li ul 2"]);
  expect(await stet.markdown(await stet.create(text))).toBe(original);
  await select(ana, "a := 1");
  await ana.keyboard.press("Control+c");
  expect((await clipboardOf(ana)).text).toBe("a := 1");
  await selectBlocks(ana, "第二", "second");
  await ana.keyboard.press("Control+c");
  expect((await clipboardOf(ana)).text).toMatch(/^- \[ \] 第二\n\n\d\. second$/);

  await select(ana, "Plan");
  await ana.keyboard.press("Control+a");
  await ana.keyboard.press("Control+a");
  await ana.keyboard.press("Control+c");
  const empty = await stet.create("");
  await ana.goto(`/d/${empty}`);
  await saved(ana);
  await editor(ana).click();
  await ana.keyboard.press("Control+v");
  await stored(stet, ana, empty, original.trimEnd());

  const moved = await stet.create("Red\n\nGreen\n\nBlue\n\nEnd");
  const meta = { priority: "high", tags: ["keep"], locked: true };
  await stet.op("update_block", { document_id: moved, match_text: "Red", ...meta });
  const [red, green] = await stet.blocks(moved);
  await ana.goto(`/d/${moved}`);
  await saved(ana);
  await selectBlocks(ana, "Red", "Green");
  await ana.keyboard.press("Control+x");
  await select(ana, "Blue", "end");
  await ana.keyboard.press("Control+v");
  await stored(stet, ana, moved, "Blue\n\nRed\n\nGreen\n\nEnd");
  await select(ana, "End", "start");
  await ana.keyboard.press("Control+v");
  await stored(stet, ana, moved, "Blue\n\nRed\n\nGreen\n\nRed\n\nGreen\n\nEnd");
  await select(ana, "Red");
  await ana.keyboard.press("Control+x");
  await typeAfter(ana, "End", "\n");
  await ana.keyboard.press("Control+v");
  await stored(stet, ana, moved, "Blue\n\nGreen\n\nRed\n\nGreen\n\nEnd\n\nRed");
  const blocks = await stet.blocks(moved);
  expect(new Set(blocks.map((block) => block.id)).size).toBe(blocks.length);
  expect(blocks.find((block) => block.text === "Green").id).toBe(green.id);
  expect(blocks.at(-1)).toMatchObject({ id: red.id, text: "Red", priority: "high", tags: ["keep"] });
  expect((await documentOf(ana)).content.at(-1).attrs).toMatchObject(meta);
});

test("a paste past a limit is refused by name and changes nothing", async ({ stet, as }) => {
  const id = await stet.create("Keep this");
  const ana = await as("Ana", id);
  ana.expected = /status of 413/;
  await select(ana, "this");
  for (const [data, limit] of [
    [{ text: ["字", 3 << 20] }, "8 MiB"],
    [{ html: [`<a href="https://example.org/${"a".repeat(1 << 20)}">x</a> `, 9] }, "8 MiB"],
    [{ text: ["line\n", 1 << 20] }, "100,000 lines"],
    [{ html: ["<blockquote>x", 120] }, "100 levels"],
    [{ text: `${"> ".repeat(120)}x\ny` }, /\d+ levels/],
    [{ files: [{ name: "big.zip", size: (100 << 20) + 1 }] }, "100 MiB"],
  ]) {
    await paste(ana, data);
    await expect(ana.locator("#notices")).toContainText(limit);
    await expect(editor(ana)).toHaveText("Keep this");
    await ana.locator("#notices").evaluate((notices) => notices.replaceChildren());
  }
  await typeAfter(ana, "this", "!");
  await stored(stet, ana, id, "Keep this!");
});

test("copying any range to any place keeps all text, a valid page and distinct ids", async ({ stet, as }) => {
  const id = await stet.create(
    `---\nk: v\n---\n\n${rich}\n\n***\n\n> quote\n>\n> - deep\n>   - deeper\n\n![[Elsewhere]]\n\nlast`,
  );
  const ana = await as("Ana", id);
  const failures = await ana.locator("stet-page").evaluate(({ editor }) => {
    let seed = 1;
    const random = (below) => {
      seed = (seed * 48271) % 2147483647;
      return seed % below;
    };
    const { view } = editor;
    const letters = (text) => [...text.replace(/\s/g, "")].sort().join("");
    const textIn = ({ content }) => content.content.map((node) => node.textContent).join("");
    const original = view.state.doc;
    const places = [];
    original.descendants((node, pos) => {
      if (node.isTextblock) places.push(pos + 1, pos + 1 + (node.content.size >> 1), pos + node.nodeSize - 1);
    });
    const anywhere = () => places[random(places.length)];
    const failures = [];
    for (let trial = 0; trial < 100; trial++) {
      const [from, to, at] = [anywhere(), anywhere(), anywhere()];
      if (from === to || original.resolve(at).parent.type.spec.code) continue;
      const clipboardData = new DataTransfer();
      const fire = (type) => view.dom.dispatchEvent(new ClipboardEvent(type, { clipboardData, cancelable: true }));
      editor.commands.setTextSelection({ from: Math.min(from, to), to: Math.max(from, to) });
      const copied = textIn(view.state.selection.content());
      const overwritesCells = [from, to, at].every((pos) => original.resolve(pos).parent.type.spec.tableRole);
      fire("copy");
      editor.commands.setTextSelection(at);
      fire("paste");
      const { doc } = view.state;
      doc.check();
      const ids = [];
      doc.descendants(({ attrs }) => void ("id" in attrs && ids.push(attrs.id)));
      const isWhole = overwritesCells || letters(doc.textContent) === letters(original.textContent + copied);
      if (!isWhole || ids.includes(null) || new Set(ids).size < ids.length) failures.push([from, to, at, String(doc)]);
      view.dispatch(view.state.tr.replaceWith(0, doc.content.size, original.content));
    }
    return failures;
  });
  expect(failures).toEqual([]);
  await saved(ana);
});
