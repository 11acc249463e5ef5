// The browser's own tag also says how its region writes dates.
const { lang } = document.documentElement;
const locale = navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;
const format = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });

// Only the browser knows its reader's time zone. The title is set when it is asked for, as htmx replaces these freely.
document.addEventListener("pointerover", ({ target }) => {
  if (target instanceof HTMLTimeElement) target.title = format.format(new Date(target.dateTime));
});
