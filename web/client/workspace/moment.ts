const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

// Only the browser knows its reader's time zone. The title is set when it is asked for, as htmx replaces these freely.
document.addEventListener("pointerover", ({ target }) => {
  if (target instanceof HTMLTimeElement) target.title = format.format(new Date(target.dateTime));
});
