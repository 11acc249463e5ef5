// A running exchange is drawn both by its stream and by each fetch of the whole chat. Their answers can cross.
import htmx from "htmx.org";

const progress = (node: Node) => Number(node instanceof HTMLElement ? node.dataset.progress : undefined);

htmx.registerExtension("newest-exchange", {
  htmx_before_morph_node: (shown: Node, { newNode }: { newNode: Node }) => !(progress(newNode) < progress(shown)),
});
