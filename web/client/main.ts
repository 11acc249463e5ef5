import "htmx.org";
import "htmx.org/dist/ext/hx-sse.js";
import "./editor/page";
