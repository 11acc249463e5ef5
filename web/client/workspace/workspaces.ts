// Windows may show different workspaces. What names none, such as a download, goes to that of the window in use.
const address = document.querySelector<HTMLElement>(".workspaces")?.dataset.switch;

if (address) {
  addEventListener("focus", () => {
    if (navigator.onLine) fetch(address, { method: "POST", redirect: "manual" }).catch(() => {});
  });
}

export {};
