// A form that only downloads. Submitting it would count as leaving the page, which closes the editor's socket in some browsers.
document.addEventListener("submit", (event) => {
  const form = event.target as HTMLFormElement;
  if (!form.hasAttribute("data-download")) return;
  event.preventDefault();
  const url = new URL(form.action);
  for (const [name, value] of new FormData(form)) url.searchParams.set(name, String(value));
  Object.assign(document.createElement("a"), { href: url.href, download: "" }).click();
  form.closest("dialog")?.close();
});
