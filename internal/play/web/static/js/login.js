// Who is playing, and the dialog for logging in or registering.

import { asApiError, call } from "./api.js";
import { byId, field, onClick } from "./dom.js";
import { dialog, onSubmit, openDialog } from "./notices.js";
import { sendEverything } from "./outbox.js";
import { forTab } from "./storage.js";

/** @import { Identity } from "./types.js" */

/** @type {Identity} */
let me = { state: "none" };
let guest = false;
let registering = false;
const otherTabs = new BroadcastChannel("ninefold.account");

export const isRegistered = () => me.state === "registered";

/** Whether the last login, which may since have ended, was a guest's. */
export const wasGuest = () => guest;

/** @param {Identity} identity */
export function setIdentity(identity) {
  me = identity;
  if (me.state !== "ended") guest = !isRegistered();
  byId("account").textContent = me.username ?? "Log in";
  byId("account-title").textContent = me.username ?? "";
  return me;
}

export const whoAmI = async () => setIdentity(await call("GET", "me"));

/**
 * Tells the views, here and in other tabs, that the cookie is another one.
 * @param {("logout" | "accountchange")[]} events
 */
export function broadcast(...events) {
  for (const event of events) {
    otherTabs.postMessage(event);
    dispatchEvent(new Event(event));
  }
}

otherTabs.addEventListener("message", ({ data }) => dispatchEvent(new Event(data)));

export function openLogin(toRegister = false) {
  registering = toRegister;
  byId("login-title").textContent = byId("login-submit").textContent = registering ? "Register" : "Log in";
  byId("login-why").textContent = registering
    ? "Choose a name, and a password of 8 or more characters. The games you have played come with you."
    : `${me.state === "ended" ? "Your login has ended. " : ""}Pick up your games on any device.`;
  byId("login-switch").textContent = registering ? "I already have an account" : "New here? Register";
  field("password").autocomplete = registering ? "new-password" : "current-password";
  openDialog("login-dialog");
  field("username").focus();
}

/**
 * Calls a route that makes a guest if need be. A player whose login has ended
 * has been told so, and by asking for something new goes on as a guest.
 * @param {string} path
 * @param {object} body
 */
export async function callAsPlayer(path, body) {
  try {
    return await call("POST", path, body);
  } catch (problem) {
    if (asApiError(problem).status !== 401) throw problem;
    setIdentity(await call("POST", "logout"));
    return call("POST", path, body);
  }
}

const showPassword = (/** @type {boolean} */ shown) => (field("password").type = shown ? "text" : "password");

onClick("login-switch", () => openLogin(!registering));
onClick("show-password", () => showPassword(field("show-password").checked));
dialog("login-dialog").addEventListener("close", () => showPassword(false));

onSubmit("login-form", async () => {
  const credentials = { username: field("username").value, password: field("password").value };
  // The server drops a guest's game if it has seen no move in it.
  await sendEverything();
  const identity = setIdentity(await call("POST", registering ? "register" : "login", credentials));
  if (identity.game) forTab.set("game", identity.game);
  broadcast("accountchange");
});
