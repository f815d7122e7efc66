// Who is playing, and the dialog for logging in or registering.

import { ApiError, call } from "./api.js";
import { byId, field, onClick } from "./dom.js";
import { dialog, onSubmit, openDialog, toast } from "./notices.js";
import { sendEverything } from "./outbox.js";
import { forBrowser, forTab } from "./storage.js";

/** @import { Identity } from "./types.js" */

/** @type {Identity} */
let me = { state: "none" };
let registering = false;
const otherTabs = new BroadcastChannel("ninefold.account");

export const isRegistered = () => me.state === "registered";

/** Whether the last login, which may since have ended, was a guest's. */
export const wasGuest = () => String(forBrowser.get("player", "")) === "guest";

/** @param {Identity} identity */
function setIdentity(identity) {
  // A browser drops a cookie as it expires, so only the page can tell that there was one.
  me = identity.state === "none" && forBrowser.get("player", "") ? { state: "ended" } : identity;
  if (me.state === "guest" || me.state === "registered") forBrowser.set("player", me.state);
  byId("account").textContent = me.username ?? "Log in";
  byId("account-title").textContent = me.username ?? "";
  return me;
}

/** @param {Identity} identity Nobody's, since the player has chosen to leave. */
export function forgetPlayer(identity) {
  forBrowser.set("player", undefined);
  setIdentity(identity);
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
  byId("guest-form").hidden = me.state !== "ended";
  field("password").autocomplete = registering ? "new-password" : "current-password";
  openDialog("login-dialog");
  field("username").focus();
}

/**
 * Makes sure that nobody turns into a new guest unawares. A guest whose time has
 * ended is told so. Anyone else must log in, or choose to go on as a guest.
 */
export async function checkLogin() {
  if ((await whoAmI()).state !== "ended") return me;
  if (!wasGuest()) {
    openLogin();
    throw new ApiError(401, "Your login has ended. Log in, or play as a guest.");
  }
  forgetPlayer(await call("POST", "logout"));
  toast("Your time as a guest had ended, so you start afresh. Register to keep your games.");
  return me;
}

/**
 * Calls a route that makes a guest if need be.
 * @param {string} path
 * @param {object} body
 */
export async function callAsPlayer(path, body) {
  const { state } = await checkLogin();
  const reply = await call("POST", path, body);
  if (state === "none") setIdentity({ state: "guest" });
  return reply;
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
  toast(`You are ${registering ? "registered, and " : ""}logged in as ${identity.username}.`);
});

onSubmit("guest-form", async () => {
  forgetPlayer(await call("POST", "logout"));
  broadcast("accountchange");
  toast("You are playing as a guest. Your games are kept in your account.");
});
