import { closed, openDialog } from "./dialog.mjs";
import { aside, form, submitButton } from "./dom.mjs";
import { drawInput } from "./form.mjs";

/**
 * Asks for the faces of real dice, where a VTT would throw its own. It rejects if the dialog is closed.
 * @param {Reply} request  a `throw`
 * @returns {Promise<number[]>}
 */
export async function askForFaces({ dice = [], label = "" }) {
  const faces = dice.map((sides, index) => {
    const name = dice.length > 1 ? `d${sides}, number ${index + 1}` : `d${sides}`;
    return drawInput({ name, label: name, kind: "number", min: 1, max: sides });
  });
  const inputs = faces.map(({ root }) => root);
  const typed = form("inline", () => dialog.close("thrown"), ...inputs, submitButton("Enter", "primary"));
  const dialog = openDialog(label, aside("Throw the dice, and type what they show."), typed);
  faces[0].control.focus();
  if ((await closed(dialog)) !== "thrown") throw new Error("No dice were thrown, so the roll stands.");
  return faces.map(({ read }) => read());
}
