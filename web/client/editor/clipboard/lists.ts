// Word writes a list as paragraphs that begin with a drawn bullet. Its web version and Google Docs
// write flat lists whose items say their level. All become nested lists here.

interface FlatItem {
  source: Element;
  level: number;
  /** The number that it shows, if it is numbered. */
  number: number | undefined;
}

/** Removes the bullet or number that Word drew, and returns it. */
function takeMarker(paragraph: Element): string {
  const walker = paragraph.ownerDocument.createTreeWalker(paragraph, NodeFilter.SHOW_COMMENT);
  const marker: ChildNode[] = [...paragraph.querySelectorAll('[data-style*="mso-list:Ignore" i]')];
  while (walker.nextNode()) {
    if (!walker.currentNode.textContent?.includes("supportLists")) continue;
    for (let next = walker.currentNode.nextSibling; next && !(next instanceof Comment); next = next.nextSibling) {
      marker.push(next);
    }
  }
  const text = marker.map((node) => node.textContent?.trim()).find(Boolean) ?? "";
  for (const node of marker) node.remove();
  return text;
}

function wordItem(paragraph: HTMLElement): FlatItem[] {
  const level = paragraph.dataset.style?.match(/mso-list:\s*l\d+\s+level(\d)/)?.[1];
  if (!level) return [];
  const marker = takeMarker(paragraph);
  const numbered = /\d|[a-z][.)]|[一二三四五六七八九十①-⑳]/i.test(marker);
  const number = numbered ? Number(marker.match(/(\d+)\D*$/)?.[1] ?? 1) : undefined;
  return [{ source: paragraph, level: Number(level), number }];
}

function levelledItem(li: HTMLElement): FlatItem[] {
  const list = li.parentElement;
  const number = list instanceof HTMLOListElement ? list.start : undefined;
  return [{ source: li, level: Number(li.dataset.ariaLevel ?? li.ariaLevel) || 1, number }];
}

/** Takes items out of the lists and wrappers that hold nothing else, so that all stand side by side. */
function flatten(items: FlatItem[]): void {
  const holders = "ul, ol, .ListContainerWrapper, .OutlineElement";
  for (const { source } of items) {
    while (source.parentElement?.matches(holders)) {
      const holder = source.parentElement;
      while (holder.firstChild) holder.before(holder.firstChild);
      holder.remove();
    }
  }
}

function nest(items: FlatItem[]): void {
  const follows = items.map(({ source }, i) => source.previousElementSibling === items[i - 1]?.source);
  let open: { level: number; list: Element }[] = [];
  for (const [i, { source, level, number }] of items.entries()) {
    const tag = number === undefined ? "ul" : "ol";
    if (!follows[i]) open = [];
    open = open.filter((outer) => outer.level < level || (outer.level === level && outer.list.localName === tag));
    let innermost = open.at(-1);
    if (innermost?.level !== level) {
      const list = source.ownerDocument.createElement(tag);
      if (number !== undefined) list.setAttribute("start", String(number));
      if (innermost) innermost.list.lastElementChild?.append(list);
      else source.before(list);
      innermost = { level, list };
      open.push(innermost);
    }
    const li = innermost.list.appendChild(source.ownerDocument.createElement("li"));
    if (source.ariaChecked) {
      li.dataset.checked = source.ariaChecked;
      source.querySelector(":scope > img")?.remove(); // a picture of the checkbox
    }
    li.append(...source.childNodes);
    source.remove();
  }
}

export function realLists(root: DocumentFragment): void {
  const all = (selector: string) => [...root.querySelectorAll<HTMLElement>(selector)];
  nest(all('p[data-style*="mso-list"]').flatMap(wordItem));
  const levelled = all("li:is([aria-level], [data-aria-level]):not(li *, :has(li))").flatMap(levelledItem);
  flatten(levelled);
  nest(levelled);
}
