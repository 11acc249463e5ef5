/** The words of raw HTML that is nothing but comments, or else null. `IsHTMLComment` is the server's side of it. */
export function commentIn(html: string): string | null {
  const comments = html.trim().split("-->");
  if (comments.pop() !== "" || comments.length === 0) return null;
  if (!comments.every((comment) => /^[ \t\n]*<!--/.test(`${comment}--`))) return null;
  return comments.map((comment) => comment.trim().slice("<!--".length).trim()).join(" ");
}
