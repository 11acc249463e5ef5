import { getMarkType } from "@tiptap/core";
import { Plugin } from "@tiptap/pm/state";
import { route } from "../routes";
import { isComposing } from "../workspace/screen";
import { linkAddress } from "./addresses";

/** Makes a link of text that an address is pasted on. A page's address alone becomes a link that shows its title. */
export function links(): Plugin {
  return new Plugin({
    props: {
      // These keys end a typed address as a space does, and then do their own work.
      handleKeyDown(view, event) {
        if ((event.key !== "Enter" && event.key !== "Tab") || isComposing(event)) return;
        const { tr, selection } = view.state;
        if (selection.empty && linkAddress(tr, selection.from)) view.dispatch(tr);
      },
      handlePaste(view, event) {
        const href = event.clipboardData?.getData("text/plain").trim() ?? "";
        const { tr, schema, selection } = view.state;
        const { $from, from, to, empty } = selection;
        const link = getMarkType("link", schema);
        if (!/^https?:\/\/\S+$/.test(href) || !$from.parent.type.allowsMarkType(link)) return false;
        const path = href.startsWith(location.origin + route("Page")) ? href.slice(location.origin.length) : "";
        if (empty && /^\/d\/[\w-]+(#[\w-]+)?$/.test(path)) {
          view.dispatch(tr.replaceSelectionWith(schema.node("wikiLink", { target: path })).scrollIntoView());
          return true;
        }
        if (empty) tr.insertText(href);
        view.dispatch(tr.addMark(from, empty ? from + href.length : to, link.create({ href })).scrollIntoView());
        return true;
      },
    },
  });
}
