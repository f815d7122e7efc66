// Who is playing, and the dialogs that change it.

import { call } from "./api.js";
import { byId, field, onClick } from "./dom.js";
import { dialog, onSubmit, openDialog, say } from "./notices.js";
import { forBrowser, forTab } from "./storage.js";

/** @import { Identity } from "./types.js" */

/** @type {Identity} */
let me = { state: "none" };
let registering = false;
const otherTabs = new BroadcastChannel("ninefold.account");

export const isRegistered = () => me.state === "registered";

/** @param {Identity} identity */
function show(identity) {
  me = identity;
  byId("account").textContent = me.username ?? "Log in";
  byId("account-title").textContent = me.username ?? "";
  return me;
}

export const whoAmI = async () => show(await call("GET", "me"));

/** Tells the views, here and in other tabs, that the cookie is another one. */
function changed() {
  otherTabs.postMessage("changed");
  dispatchEvent(new Event("accountchange"));
}

export function openLogin(toRegister = false) {
  registering = toRegister;
  byId("login-title").textContent = byId("login-submit").textContent = registering ? "Register" : "Log in";
  byId("login-why").textContent = registering
    ? "Choose a name, and a password of 8 or more characters. The games you have played come with you."
    : "Pick up your games on any device.";
  byId("login-switch").textContent = registering ? "I already have an account" : "New here? Register";
  field("password").autocomplete = registering ? "new-password" : "current-password";
  openDialog("login-dialog");
  field("username").focus();
}

/** @param {Identity} identity */
function leave(identity) {
  forTab.set("game", undefined);
  forBrowser.set("history", undefined);
  show(identity);
  changed();
}

/** Drops a login that has ended, so that the next game is a guest's. */
export async function forgetLogin() {
  show(await call("POST", "logout"));
}

otherTabs.onmessage = () => dispatchEvent(new Event("accountchange"));

onClick("account", () => (isRegistered() ? openDialog("account-dialog") : openLogin()));
onClick("login-switch", () => openLogin(!registering));

onSubmit("login-form", async () => {
  const credentials = { username: field("username").value, password: field("password").value };
  const identity = show(await call("POST", registering ? "register" : "login", credentials));
  if (identity.game) forTab.set("game", identity.game);
  changed();
});

onSubmit("logout-form", async () => leave(await call("POST", "logout")));

onSubmit("password-form", async () => {
  await call("POST", "password", { password: field("old-password").value, new_password: field("new-password").value });
  say("Your password is changed, and your other devices are logged out.", "good");
});

onSubmit("delete-form", async () => leave(await call("DELETE", "account", { password: field("delete-password").value })));

dialog("account-dialog").addEventListener("close", () => {
  for (const section of dialog("account-dialog").querySelectorAll("details")) section.open = false;
});
