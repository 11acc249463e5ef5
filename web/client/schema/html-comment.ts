/** The words of a raw block that is not meant for readers, or else null. `IsComment` is the server's side of it. */
export function commentIn(html: string): string | null {
  if (isDefinition(html)) return html;
  const comments = html.trim().split("-->");
  if (comments.pop() !== "" || comments.length === 0) return null;
  if (!comments.every((comment) => /^[ \t\n]*<!--/.test(`${comment}--`))) return null;
  return comments.map((comment) => comment.trim().slice("<!--".length).trim()).join(" ");
}

/** Whether a raw block is a link definition that nothing uses, such as `[//]: # (a remark)`. */
export const isDefinition = (source: string): boolean => /^\[[^\n]+\]: [^\n]+$/.test(source.trim());
