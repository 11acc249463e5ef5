import { getMarkType } from "@tiptap/core";
import { Plugin } from "@tiptap/pm/state";

/** Browsers do not follow links in editable text, so this does. It also makes a link of text that an address is pasted on. */
export function links(): Plugin {
  return new Plugin({
    props: {
      handleDOMEvents: {
        click(_, event) {
          const link = event.target instanceof Element && event.target.closest<HTMLAnchorElement>("a[href]");
          if (!link || !getSelection()?.isCollapsed) return;
          event.preventDefault();
          const here = link.origin === location.origin && !event.ctrlKey && !event.metaKey;
          window.open(link.href, here ? "_self" : "_blank", "noopener,noreferrer");
        },
      },
      handlePaste(view, event) {
        const href = event.clipboardData?.getData("text/plain").trim() ?? "";
        const { tr, schema, selection } = view.state;
        const { $from, from, to, empty } = selection;
        const link = getMarkType("link", schema);
        if (!/^https?:\/\/\S+$/.test(href) || !$from.parent.type.allowsMarkType(link)) return false;
        if (empty) tr.insertText(href);
        view.dispatch(tr.addMark(from, empty ? from + href.length : to, link.create({ href })).scrollIntoView());
        return true;
      },
    },
  });
}
