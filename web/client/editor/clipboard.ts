import { DOMSerializer, Fragment, type Node, type Schema, Slice } from "@tiptap/pm/model";
import { Plugin } from "@tiptap/pm/state";
import { hasMeta, metaOf } from "../schema/meta";
import { idsBetween, newID } from "./ids";
import { inCell } from "./tables";

/** The page's policy forbids styles even in HTML that is only parsed, so they are renamed for the schema to read as data. */
function withoutStyles(html: string): string {
  return html
    .replace(/<style\b.*?(<\/style>|$)/gis, "")
    .replace(/<[a-z][^<>]*>/gi, (tag) => tag.replace(/\sstyle=/gi, " data-style="));
}

/** Other programs expect a list's items in one `ul` or `ol`. */
class ListJoiner extends DOMSerializer {
  override serializeFragment(...args: Parameters<DOMSerializer["serializeFragment"]>) {
    const dom = super.serializeFragment(...args);
    for (const list of dom.querySelectorAll(":is(ul + ul, ol + ol)")) {
      const previous = list.previousElementSibling;
      if (previous?.getAttribute("start") !== list.getAttribute("start")) continue;
      previous?.append(...list.children);
      list.remove();
    }
    return dom;
  }
}

/** Gives pasted blocks new ids, but for those in `kept`, each of which is used up. */
function reidentified(fragment: Fragment, kept: Set<string>): Fragment {
  return Fragment.from(
    fragment.content.map((node) => {
      if (node.isInline) return node;
      const attrs = hasMeta(node.type) && !kept.delete(node.attrs.id) ? { ...node.attrs, id: newID() } : node.attrs;
      return node.type.create(attrs, reidentified(node.content, kept));
    }),
  );
}

/** A paragraph that is only one unlinked image is an image block. */
function withImageBlocks({ content, openStart, openEnd }: Slice): Slice {
  const blocks = content.content.map((node) => {
    const only = node.type.name === "paragraph" && node.childCount === 1 ? node.child(0) : null;
    if (only?.type.name !== "inlineImage" || only.marks.length > 0 || content.childCount === 1) return node;
    return node.type.schema.node("image", { ...metaOf(node), ...only.attrs });
  });
  return new Slice(Fragment.from(blocks), blocks[0]?.isLeaf ? 0 : openStart, blocks.at(-1)?.isLeaf ? 0 : openEnd);
}

/** Blocks pasted into a cell become its lines. */
function asCellText(slice: Slice, schema: Schema): Slice {
  const lines: (readonly Node[])[] = [];
  slice.content.descendants((node) => {
    if (node.type.spec.code)
      lines.push(...node.textContent.split("\n").map((line) => (line ? [schema.text(line)] : [])));
    else if (node.isTextblock) lines.push(node.children);
    else if (node.type.name === "image") lines.push([schema.node("inlineImage", node.attrs)]);
    else if (node.type.name === "embed") lines.push([schema.node("wikiLink", { ...node.attrs, embed: true })]);
    return !node.isTextblock;
  });
  const inline = lines.flatMap((line, i) => (i === 0 ? line : [schema.node("hardBreak"), ...line]));
  return lines.length > 0 ? new Slice(Fragment.from(inline), 0, 0) : slice;
}

export function clipboard(schema: Schema): Plugin {
  // Blocks that were cut or dragged keep their ids, and so their comments, when they land on the same page.
  let moving = new Set<string>();
  const { nodes, marks } = DOMSerializer.fromSchema(schema);
  return new Plugin({
    props: {
      clipboardSerializer: new ListJoiner(nodes, marks),
      transformPastedHTML: withoutStyles,
      handleDOMEvents: {
        cut({ state: { doc, selection } }) {
          moving = new Set(idsBetween(doc, selection.from, selection.to));
        },
      },
      transformPasted(slice, view) {
        if (view.dragging) return slice;
        const isTable = slice.content.childCount === 1 && slice.content.child(0).type.name === "table";
        const isCells = isTable || slice.content.firstChild?.type.name === "tableRow";
        if (inCell(view.state.selection.$from) && !isCells) return asCellText(slice, schema);
        const { content, openStart, openEnd } = withImageBlocks(slice);
        return new Slice(reidentified(content, moving), openStart, openEnd);
      },
    },
  });
}
