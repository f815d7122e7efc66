// The dialog of a player who is logged in.

import { call } from "./api.js";
import { table } from "./controls.js";
import { field, onClick } from "./dom.js";
import { keepHistories } from "./history.js";
import { broadcast, forgetPlayer, isRegistered, openLogin } from "./login.js";
import { dialog, onSubmit, openDialog, toast } from "./notices.js";
import { sendEverything } from "./outbox.js";

/** @import { Identity } from "./types.js" */

/**
 * @param {Identity} identity
 * @param {string} farewell
 */
function leave(identity, farewell) {
  forgetPlayer(identity);
  broadcast("logout", "accountchange");
  toast(farewell);
}

addEventListener("logout", () => {
  keepHistories([]);
  dialog("account-dialog").close();
});

onClick("account", () => (isRegistered() ? openDialog("account-dialog") : openLogin()));

onSubmit("logout-form", async () => {
  table.session?.stepAway();
  const saved = await sendEverything();
  const identity = await call("POST", "logout").finally(() => table.syncClock());
  leave(identity, saved
    ? "You are logged out. Your games are kept in your account."
    : "You are logged out. Some moves could not be saved: they wait in this browser until you log in again.");
});

onSubmit("password-form", async () => {
  await call("POST", "password", { password: field("old-password").value, new_password: field("new-password").value });
  toast("Your password is changed, and your other devices are logged out.");
});

onSubmit("delete-form", async () => {
  const identity = await call("DELETE", "account", { password: field("delete-password").value });
  leave(identity, "Your account is deleted, with all its games.");
});
