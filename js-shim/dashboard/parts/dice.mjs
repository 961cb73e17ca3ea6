import { closed, openDialog } from "./dialog.mjs";
import { aside, button, form, submitButton } from "./dom.mjs";
import { drawInput } from "./form.mjs";

/** @param {number} sides */
export function throwDie(sides) {
  return 1 + Math.floor(Math.random() * sides);
}

/**
 * Asks for the faces of real dice, where a VTT would throw its own, or throws them if asked. It rejects if the dialog is closed.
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
  typed.append(button("Roll", () => dialog.close("rolled"), { title: "Throws the dice for you" }));
  const dialog = openDialog(label, aside("Throw the dice, and type what they show."), typed);
  faces[0].control.focus();
  const answer = await closed(dialog);
  if (answer === "rolled") return dice.map(throwDie);
  if (answer !== "thrown") throw new Error("No dice were thrown, so the roll stands.");
  return faces.map(({ read }) => read());
}
