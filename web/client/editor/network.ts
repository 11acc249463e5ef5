// What all of a tab's sockets and requests share: one way back to the server, and one way to sign in again.

import { route } from "../routes";
import { Dialer } from "../sync/dialer";
import { roleChanged, signedOut } from "../sync/protocol";
import { t } from "../words";
import { alertCard, showAlert } from "./alerts";
import { element } from "./element";

const dialer = new Dialer();
const otherTabs = new BroadcastChannel("stet:signed-in");
const turnedAway = new Set<HTMLTextAreaElement>();
let card: HTMLElement | undefined;
let roleCard: HTMLElement | undefined;

/** The member whom this tab was opened for. Empty at the door. */
export const member = document.body.dataset.member ?? "";

/** What a session needs to reach one page. */
export function lineTo(page: string) {
  const openSocket = (query: string) => {
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${route("PageSocket", page)}${query}`);
    socket.addEventListener("close", ({ code }) => code === signedOut && askToSignIn());
    socket.addEventListener("close", ({ code }) => code === roleChanged && offerReload());
    socket.addEventListener("message", stopAsking, { once: true });
    return socket;
  };
  return { member, dialer, openSocket };
}

/** Reloading unasked would drop a message or comment that is half written. */
function offerReload(): void {
  const reload = element("button", {}, t("Reload"));
  reload.onclick = () => location.reload();
  roleCard ??= alertCard(t("Your role has changed"), t("Reload to see what you can do now."), reload);
  showAlert(roleCard);
}

function stopAsking(): void {
  card?.remove();
  card = undefined;
}

function signedIn(): void {
  stopAsking();
  dialer.tryNow();
  // A field that saves itself, as the title does, saves again.
  for (const field of turnedAway) field.dispatchEvent(new Event("change"));
  turnedAway.clear();
}

/** The card takes no focus: its reader may be in the middle of a word. */
function askToSignIn(): void {
  if (card) return;
  const field = (label: string, name: string, autocomplete: string) =>
    element("label", {}, label, element("input", { name, type: name, autocomplete, required: "" }));
  const problem = element("p", {});
  const fields = [field(t("Email"), "email", "username"), field(t("Password"), "password", "current-password")];
  // For single sign-on. The tab that it opens tells this one when it is signed in.
  const elsewhere = element("a", { href: route("SignIn"), target: "_blank" }, t("Sign in another way"));
  const form = element("form", {}, ...fields, problem, element("button", {}, t("Sign in")), elsewhere);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    const reply = await fetch(route("SignIn"), { method: "POST", body, redirect: "manual" }).catch(() => null);
    if (reply?.type === "opaqueredirect") {
      otherTabs.postMessage(null);
      return signedIn();
    }
    const door = new DOMParser().parseFromString((await reply?.text()) ?? "", "text/html");
    problem.textContent = door.querySelector(".problem")?.textContent ?? t("The server cannot be reached. Try again.");
  };
  card = alertCard(t("You are signed out"), t("Your typing is kept in this browser. Sign in again to save it."), form);
  showAlert(card);
}

if (member) {
  otherTabs.onmessage = signedIn;
  otherTabs.postMessage(null);
  for (const name of ["online", "focus"]) addEventListener(name, () => dialer.tryNow());
  document.addEventListener("htmx:after:request", ({ detail }) => {
    const { response, sourceElement } = detail.ctx;
    if (sourceElement instanceof HTMLTextAreaElement) turnedAway.delete(sourceElement);
    if (response?.status !== 401) return;
    if (sourceElement instanceof HTMLTextAreaElement) turnedAway.add(sourceElement);
    askToSignIn();
  });
}
