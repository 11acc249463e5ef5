import { expect, saved } from "./fixtures.js";

/** One red pixel. */
export const png = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";

/**
 * Pastes what another program put on the clipboard or, given a point, drops it there.
 * A file is `{ name, base64 }` or `{ name, size }`, and text may be `[piece, times]`.
 */
export function paste(page, { files = [], ...types }, at) {
  return page.locator("stet-page").evaluate(
    ({ editor }, { files, types, at }) => {
      const data = new DataTransfer();
      for (const [type, value] of Object.entries(types)) {
        const name = { text: "text/plain", html: "text/html" }[type] ?? type;
        data.setData(name, Array.isArray(value) ? value[0].repeat(value[1]) : value);
      }
      for (const { name, base64, size } of files) {
        const bytes = base64 ? Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)) : new Uint8Array(size);
        data.items.add(new File([bytes], name));
      }
      const init = { bubbles: true, cancelable: true };
      editor.view.dom.dispatchEvent(
        at
          ? new DragEvent("drop", { ...init, dataTransfer: data, clientX: at.x, clientY: at.y })
          : new ClipboardEvent("paste", { ...init, clipboardData: data }),
      );
    },
    { files, types, at },
  );
}

/** Waits until the server has this Markdown. The ids of attachments read as ID. */
export async function stored(stet, page, id, markdown) {
  const read = async () => (await stet.markdown(id)).replace(/\/files\/\w+\//g, "/files/ID/").trimEnd();
  await expect.poll(read).toBe(markdown);
  await saved(page);
}

/** Holds back the page's requests to an address until the function returned is called. */
export async function delay(page, address) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(address, (route) => released.then(() => route.continue()).catch(() => {}));
  return release;
}
