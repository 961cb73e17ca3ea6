import { say } from "../link/catalogue.mjs";
import { Connection } from "./connection.mjs";
import { element, form, panel, submitButton } from "./parts/dom.mjs";
import { go, linkTo, route } from "./route.mjs";

const TOKEN_KEY = "momentum-token";

/**
 * Connects with the token in the address, or else the one that this browser keeps. A viewer's token stays
 * in the address, so that its link can be bookmarked and never signs the GM out. Its connection stays open even
 * if it is refused.
 * @param {(connection: Connection) => void} onConnection
 * @returns {Promise<Connection | string>} or why the token was refused, which is "" if there was none
 */
export async function signIn(onConnection) {
  const [view, given] = [route().get("view"), route().get("token")];
  if (given !== null) history.replaceState(null, "", linkTo({ token: null }));
  let refusal = "";
  for (const token of view ? [view] : [given, localStorage.getItem(TOKEN_KEY)]) {
    if (!token) continue;
    const connection = new Connection(token);
    onConnection(connection);
    if (await connection.ready) {
      // Only now, or any site could sign the GM out by opening this page with a made-up token.
      if (!view) localStorage.setItem(TOKEN_KEY, token);
      return connection;
    }
    refusal = view
      ? say("This link no longer works. Ask your GM for a new one.")
      : "That sign-in is unknown or was revoked.";
    if (!view) connection.close();
  }
  return refusal;
}

/** @param {string} refusal */
export function signInPage(refusal) {
  const input = element("input", { type: "password", required: true, autocomplete: "off" });
  const label = element("label", "input grow", element("span", "label", "Or paste a pairing string or a token"), input);
  const submit = () => go({ view: null, token: input.value.trim().split(/[#=]/).at(-1) ?? "" });
  const paste = form("inline", submit, label, submitButton("Sign in", "primary"));
  const how = element(
    "p",
    "",
    "Double-click the Momentum Bridge launcher, or run ",
    element("code", "", "momentum serve"),
    " again: either opens this page signed in. On a server, ",
    element("code", "", "momentum link"),
    " prints a link that does.",
  );
  const refused = refusal && element("p", "problem", refusal);
  const body = route().has("view") ? panel("", refused) : panel("", refused, how, paste);
  return { root: element("div", "narrow stack", element("h1", "", say("Not signed in")), body) };
}
