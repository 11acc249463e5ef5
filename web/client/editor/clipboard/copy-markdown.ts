// The plain text of a copy. A copy event cannot wait for the server's writer, so this is a small one for reading:
// it does not try to hold the odd pages that an export must.
import { Mark, type Node, type Slice } from "@tiptap/pm/model";
import { absolute } from "./copy";

const delimiters: Record<string, string> = { bold: "**", italic: "*", strike: "~~", highlight: "==", underline: "<u>" };
const syntax =
  /[`*[\]]|\\(?![\p{L}\p{N} ])|<(?=[\w/!?])|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|~(?=~)|=(?==)|&(?=#?\w+;)|\$(?=[^\s$][^$]*(?<!\s)\$)/gu;

const escaped = (text: string) => text.replace(syntax, "\\$&");

function destination({ href, src, title }: Node["attrs"]): string {
  const address = absolute(href ?? src);
  const written = /[\s()<>]/.test(address) ? `<${address.replace(/[<>]/g, "\\$&")}>` : address;
  return `(${written}${title ? ` "${title.replace(/["\\]/g, "\\$&")}"` : ""})`;
}

const wikiLink = ({ target, label }: Node["attrs"]) => `[[${target}${label ? `|${label}` : ""}]]`;

/** Backticks that no run of them in `text` can close. */
function fence(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

function leaf(node: Node, lineBreak: string): string {
  const { type, attrs, marks, text = "" } = node;
  if (node.isText && marks.some((mark) => mark.type.name === "code")) {
    const pad = /^`|`$/.test(text) ? " " : "";
    return fence(text, 1) + pad + text + pad + fence(text, 1);
  }
  if (node.isText) return escaped(text);
  if (type.name === "hardBreak") return lineBreak;
  if (type.name === "inlineImage" || type.name === "image") return `![${escaped(attrs.alt)}]${destination(attrs)}`;
  if (type.name === "wikiLink") return (attrs.embed ? "!" : "") + wikiLink(attrs);
  return type.spec.toText?.({ node }) ?? "";
}

function inline(block: Node, lineBreak = "<br>"): string {
  const parts: string[] = [];
  let open: Mark[] = [];
  let space = "";
  const close = (keep: number) => {
    for (const { type, attrs } of open.splice(keep).reverse()) {
      parts.push(type.name === "link" ? `]${destination(attrs)}` : (delimiters[type.name]?.replace("<", "</") ?? ""));
    }
  };
  for (const node of block.children) {
    // A delimiter must touch its text, so spaces stand outside.
    const written = leaf(node, lineBreak);
    const core = node.isText ? written.trim() : written;
    const at = core ? written.indexOf(core) : written.length;
    space += written.slice(0, at);
    if (!core) continue;
    const ended = open.findIndex((mark) => !mark.isInSet(node.marks));
    if (ended >= 0) close(ended);
    const begun = node.marks.filter((mark) => mark.type.name !== "code" && !mark.isInSet(open));
    parts.push(space, ...begun.map(({ type }) => delimiters[type.name] ?? "["), core);
    open = [...open, ...begun];
    space = written.slice(at + core.length);
  }
  close(0);
  return parts.join("");
}

function prefixed(text: string, first: string, rest: string): string {
  const lines = text.split("\n").map((line, i) => (i === 0 ? first : line ? rest : rest.trimEnd()) + line);
  return lines.join("\n");
}

function table(rows: readonly Node[]): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  const rules: Record<string, string> = { left: ":--", center: ":-:", right: "--:" };
  const lines = rows.map((row) => line(row.children.map((cell) => inline(cell).replaceAll("|", "\\|"))));
  return lines
    .toSpliced(1, 0, line(rows[0]?.children.map(({ attrs }) => rules[attrs.align] ?? "---") ?? []))
    .join("\n");
}

function block(node: Node, number: number): string {
  const { attrs, children } = node;
  switch (node.type.name) {
    case "paragraph":
      return inline(node, "\\\n")
        .replace(/^(#{1,6}( |$)|[-+]( |$)|>|--)/gm, "\\$&")
        .replace(/^(\d+)([.)]( |$))/gm, "$1\\$2");
    case "heading":
      return `${"#".repeat(attrs.level)} ${inline(node)}`;
    case "codeBlock":
      return `${fence(node.textContent, 3)}${attrs.language}\n${node.textContent}\n${fence(node.textContent, 3)}`;
    case "mathBlock":
      return `$$\n${node.textContent}\n$$`;
    case "frontMatter":
      return `---\n${node.textContent}\n---`;
    case "item": {
      const marker = attrs.kind === "numbered" ? `${attrs.start + number}. ` : "- ";
      const box = attrs.checked === null ? "" : attrs.checked ? "[x] " : "[ ] ";
      return prefixed(blocks(children, !attrs.loose), marker + box, " ".repeat(marker.length));
    }
    case "blockquote":
      return prefixed(blocks(children), "> ", "> ");
    case "callout":
      return prefixed(`[!${attrs.kind}]${attrs.fold}${attrs.titled ? " " : "\n"}${blocks(children)}`, "> ", "> ");
    case "footnote":
      return prefixed(blocks(children), `[^${attrs.label}]: `, "    ");
    case "table":
      return table(children);
    case "image":
      return leaf(node, "");
    case "embed":
      return `!${wikiLink(attrs)}`;
    case "divider":
      return "---";
    default:
      return node.textContent;
  }
}

function blocks(nodes: readonly Node[], inTightItem = false): string {
  let number = 0;
  const written = nodes.map((node, i) => {
    const { kind, start, loose } = node.attrs;
    const before = nodes[i - 1]?.attrs;
    const isItem = node.type.name === "item";
    number = isItem && before?.kind === kind && before?.start === start ? number + 1 : 0;
    const tight = isItem && (number > 0 ? !loose : inTightItem && start === 1);
    return (i === 0 ? "" : tight ? "\n" : "\n\n") + block(node, number);
  });
  return written.join("");
}

/** Markdown, except for words that are all of one piece: those are wanted as they are, in a terminal or a search box. */
export function plainTextOf({ content, openStart }: Slice): string {
  const first = content.firstChild;
  if (!first) return "";
  if (first.type.name === "tableRow") return table(content.content);
  if (first.isInline) return content.content.map((node) => leaf(node, "\n")).join("");
  const marks = first.firstChild?.marks ?? [];
  const ofOnePiece = first.children.every((node) => node.isText && Mark.sameSet(node.marks, marks));
  const more = content.childCount > 2 || content.maybeChild(1)?.isLeaf || content.maybeChild(1)?.childCount;
  return first.isTextblock && openStart > 0 && ofOnePiece && !more ? first.textContent : blocks(content.content);
}
