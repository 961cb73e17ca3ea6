/** @import {Dropped} from "./upload.mjs" */
import { button, element, make } from "../parts/dom.mjs";
import { chosenFiles, droppedFiles } from "./chat-files.mjs";

// A file that misses the page's drop zone would otherwise be opened in its place.
for (const name of ["dragover", "drop"]) addEventListener(name, (event) => event.preventDefault());

/**
 * Where saved chats are dropped or chosen. `listen` makes a whole panel take the drop.
 * @param {(files: Promise<Dropped[]> | Dropped[]) => Promise<void>} read  never called while it still runs
 */
export function dropZone(read) {
  const file = make("input", "", { type: "file", multiple: true, hidden: true, ariaLabel: "Saved chat" });
  const folder = make("input", "", { type: "file", webkitdirectory: true, hidden: true, ariaLabel: "World folder" });
  const zone = element(
    "div",
    "drop",
    element("p", "", "Drop a Foundry world (its folder or a zip) or a saved Roll20 chat archive here."),
    element(
      "div",
      "inline",
      button("Choose a file…", () => file.click()),
      button("Choose a folder…", () => folder.click()),
    ),
    file,
    folder,
  );
  let reading = false;

  async function take(/** @type {Promise<Dropped[]> | Dropped[]} */ files) {
    if (reading) return;
    reading = true;
    await read(files).finally(() => (reading = false));
  }
  for (const picker of [file, folder]) {
    picker.addEventListener("change", async () => {
      await take(chosenFiles(picker));
      picker.value = "";
    });
  }

  function listen(/** @type {HTMLElement} */ panel) {
    for (const name of ["dragover", "dragleave", "drop"]) {
      panel.addEventListener(name, () => zone.classList.toggle("over", name === "dragover"));
    }
    panel.addEventListener("drop", ({ dataTransfer }) => dataTransfer && take(droppedFiles(dataTransfer)));
  }
  return { root: zone, listen };
}
