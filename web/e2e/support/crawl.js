/** Runs in the browser: the English that an element shows, apart from code, names of products and addresses. */
function englishIn(root) {
  const verbatim = "script, style, code, kbd, pre, textarea, [translate=no], [lang=en]";
  const names =
    /\S*(:\/\/|@)\S*|\b(Stet|Markdown|HTML|MCP|HTTP|JSON|PDF|ZIP|zip|API|ID|CSV|[Gg]it|md|[KMG]i?B|Ctrl|Shift|Alt|Enter|Escape|Tab|OpenAI|OpenRouter|Anthropic|DeepSeek|Gemini|Ollama|vLLM|llama\.cpp|Notion|Obsidian|Confluence|Outline|Docmost|Word|Chrome|Linux|macOS|Windows|go)\b|^Workspace →/g;
  const texts = [];
  for (const element of [root, ...root.querySelectorAll("*")]) {
    // Unicode's Chinese names of emoji hold such words as DNA.
    if (/^\p{Extended_Pictographic}\P{L}*$/u.test(element.textContent)) continue;
    if (!element.parentElement?.closest(verbatim))
      texts.push(
        ...["aria-label", "title", "placeholder", "alt", "hx-confirm"].map((name) => element.getAttribute(name)),
      );
    if (!element.closest(verbatim))
      texts.push(...[...element.childNodes].map((node) => node.nodeType === 3 && node.data));
  }
  return texts.filter((text) => text && /[A-Za-z]{2}/.test(text.replace(names, "")));
}

export const untranslated = (page) => page.locator("html").evaluate(englishIn);

/** Runs in the browser: fetches all that can be reached from some addresses, a few of each kind. */
async function walk(starts, englishIn) {
  const found = { views: new Map(), dialogs: new Map(), broken: [], english: [] };
  const seen = new Set();
  const fetched = new Map();
  const kindOf = ({ pathname, searchParams }) =>
    `${pathname.replace(/^\/(d|runs|reviews|w|s|join|tags|files)\/[^/]+/, "/$1/*").replace(/\/[\w-]{10,}(?<!\/[a-z]+)(?=\/|$)|\/\d+/g, "/*")}?${[...searchParams.keys()]}`;
  const queue = starts.map((address) => ({ address, from: "the start", start: true }));
  for (const { address, from, fragment, start } of queue) {
    const url = new URL(address, location.origin);
    const kind = kindOf(url);
    const key = `${url.pathname}${url.search}`;
    if (url.origin !== location.origin || seen.has(key) || (fetched.get(kind) >= 3 && !start)) continue;
    seen.add(key);
    fetched.set(kind, (fetched.get(kind) ?? 0) + 1);
    const reply = await fetch(url, { headers: fragment ? { "HX-Request": "true" } : {} });
    const text = await reply.text();
    if (!reply.ok) found.broken.push(`${reply.status} ${key}, from ${from}`);
    if (!reply.ok || !reply.headers.get("Content-Type")?.startsWith("text/html")) continue;

    const root = new DOMParser().parseFromString(text, "text/html").documentElement;
    found.english.push(...englishIn(root).map((words) => words.trim()));
    const isView = !fragment && !reply.redirected;
    if (isView && (start || !found.views.has(url.search ? kindOf(new URL(url.pathname, url)) : kind)))
      found.views.set(start && url.search ? key : kindOf(new URL(url.pathname, url)), key);
    for (const element of root.querySelectorAll("[href], [src], [hx-get]")) {
      const link = element.getAttribute("href") ?? element.getAttribute("src");
      const address = new URL(link ?? element.getAttribute("hx-get"), url);
      queue.push({ address, from: key, fragment: link === null });
      if (element.getAttribute("hx-target") === "#dialog" && isView && !found.dialogs.has(kindOf(address)))
        found.dialogs.set(kindOf(address), { view: key, opener: `[hx-get="${element.getAttribute("hx-get")}"]` });
    }
  }
  return {
    ...found,
    views: [...found.views.values()],
    dialogs: [...found.dialogs.values()],
    english: [...new Set(found.english)],
  };
}

/** Follows every link and request of the site as the page's member, without drawing anything. */
export async function crawl(page, starts) {
  await page.goto("/login");
  return page.evaluate(`(${walk})(${JSON.stringify(starts)}, ${englishIn})`);
}

/** Opens a view, and waits until it has fetched what it needs. Within the workspace it does so as a link does. */
export async function visit(page, address, { reload = /^\/(s|join|login|nowhere)\b/.test(address) } = {}) {
  if (reload || (await page.locator("#main").count()) === 0) await page.goto(address);
  else await page.evaluate((address) => htmx.ajax("GET", address, { target: "#main", push: "true" }), address);
  await page.waitForFunction(
    () => !document.querySelector(".htmx-request, stet-status:is(:empty, [data-state=saving]):has(~ stet-faces)"),
  );
}

export const opened = "#dialog :is(dialog[open], :popover-open)";

/** Opens one of the dialogs that a crawl found. Its button may be in a closed menu. */
export async function openDialog(page, { view, opener }) {
  await page.keyboard.press("Escape");
  await visit(page, view);
  await page.locator(opener).first().dispatchEvent("click");
  await page.locator(opened).waitFor();
}
