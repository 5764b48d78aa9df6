// What the lab says: to the eye, and to screen readers.

import { iconButton } from "./controls.js";
import { h } from "./dom.js";

const messages = document.getElementById("messages");
const announcements = document.getElementById("announcements");
const shown = new Map();

export function announce(text) {
  announcements.append(h("p", {}, text));
  if (announcements.children.length > 10) announcements.firstChild.remove();
}

/** A message that stays until it is withdrawn, or replaced by one with the same key. */
export function post(key, tone, ...content) {
  withdraw(key);
  const message = h("div", { class: ["message", tone] }, content);
  shown.set(key, message);
  messages.append(message);
  return message;
}

export function isShown(key) {
  return shown.has(key);
}

export function withdraw(key) {
  shown.get(key)?.remove();
  shown.delete(key);
}

/** Say that something was done. `action` is a button to go with it, such as Undo. */
export function notify(text, action = null) {
  const message = post("notice", null, h("p", {}, text), action);
  message.classList.toggle("with-action", action !== null);
  action?.addEventListener("click", () => message.remove());
  setTimeout(() => message.remove(), action ? 10_000 : 3000);
}

/** Say something that must not be missed, until it is dismissed. */
export function warn(key, text, action = null) {
  const dismiss = iconButton("close", "Dismiss", () => withdraw(key));
  const buttons = h("div", { class: "message-buttons" }, action, dismiss);
  post(key, "warn", h("p", {}, text), buttons).dataset.about = key;
}

/** Say what went wrong, until it is dismissed or the user moves on. */
export function complain(text) {
  const dismiss = iconButton("close", "Dismiss", () => withdraw("fault"));
  post("fault", "bad", h("p", {}, text), dismiss);
}
