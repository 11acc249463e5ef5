// The addresses that scripts build. Their names and patterns are those of views/route, and a test holds them to that.
const routes = {
  SignIn: "/login",
  DiagramFrame: "/diagram",
  Page: "/d/:id",
  PageSocket: "/d/:id/socket",
  PageFiles: "/d/:id/files",
  PageMove: "/d/:id/move",
  ThreadNew: "/d/:id/comments/new",
  Links: "/links",
  Embed: "/embed",
  Highlight: "/highlight",
  Languages: "/languages",
  Markdown: "/markdown",
  PickPages: "/pick/pages",
  PickMembers: "/pick/members",
  PickResults: "/pick/results",
};

/** The path of a route, with a page's id filled in if it takes one. */
export const route = (name: keyof typeof routes, id = ""): string => routes[name].replace(":id", () => id);

/** Whether a path leads to a page, or to something of one. */
export const isPagePath = (path: string): boolean => path.startsWith(route("Page"));
