// The page's schema: nodes, marks, attributes and their HTML. It loads without a DOM, so behaviour belongs in editor/.
import { type Extensions, getSchema } from "@tiptap/core";
import * as blocks from "./blocks";
import * as inlines from "./inlines";
import * as marks from "./marks";
import * as tables from "./tables";
import * as wrappers from "./wrappers";

// Order matters: the first block is the one that ProseMirror makes by default, and marks rank as listed.
export const schemaExtensions: Extensions = [
  blocks.Doc,
  blocks.Paragraph,
  blocks.Heading,
  blocks.CodeBlock,
  blocks.MathBlock,
  blocks.HTMLBlock,
  blocks.FrontMatter,
  wrappers.Item,
  wrappers.Blockquote,
  wrappers.Callout,
  wrappers.Footnote,
  tables.Table,
  tables.TableRow,
  tables.TableCell,
  tables.TableHeader,
  blocks.Image,
  blocks.Embed,
  blocks.Divider,
  inlines.Text,
  inlines.HardBreak,
  inlines.InlineImage,
  inlines.InlineMath,
  inlines.InlineHTML,
  inlines.FootnoteRef,
  inlines.WikiLink,
  inlines.Mention,
  marks.Link,
  marks.Bold,
  marks.Italic,
  marks.Strike,
  marks.Underline,
  marks.Highlight,
  marks.Code,
];

export const schema = getSchema(schemaExtensions);
