// The list of who rolled. The browser's own search would join one roll's letters to the next's, skip the name that
// is chosen already, and leave that name chosen when the letters fit nobody.
import { element, fill } from "../parts/dom.mjs";

const ID = "who-rolled";
const SHORTCUT = "r";
const PAUSE_MS = 2000;
const alike = new Intl.Collator("en", { sensitivity: "base" }); // in any case, with or without accents

/** @param {KeyboardEvent} event */
function letterOf({ key, ctrlKey, metaKey, altKey }) {
  return /^\p{L}$/u.test(key) && !(ctrlKey || metaKey || altKey) ? key.toLowerCase() : "";
}

addEventListener("keydown", (event) => {
  // A die that the browser found invalid keeps the focus, and must not take the next roll's digits.
  const typing = event.target instanceof Element && event.target.closest("input:not(.roll [type=number]), select, dialog");
  if (letterOf(event) !== SHORTCUT || typing) return;
  event.preventDefault();
  const who = document.getElementById(ID);
  who?.focus();
  who?.dispatchEvent(new Event("shortcut"));
});

/** Letters pick the first name that starts with them, or nobody; the same letter again picks the next. */
export function whoRolled() {
  const list = element("select", { id: ID });
  const nobody = element("option", { value: "", hidden: true, disabled: true }, "Nobody");
  /** @type {string | null} Null until a roll's first letter, which may be the shortcut. */
  let typed = null;
  let [typedAt, offered] = [0, ""];

  /** @param {string} letters */
  function fitting(letters) {
    const starts = (/** @type {string} */ name) => !alike.compare(name.normalize().slice(0, letters.length), letters);
    return [...list.options].filter((option) => option !== nobody && starts(option.text));
  }

  /** @param {string} letters */
  function pick(letters) {
    typed = letters;
    if (!letters) return;
    const repeats = [...letters].every((each) => each === letters[0]);
    const found = fitting(repeats ? letters[0] : letters);
    nobody.text = `“${letters}”`;
    (found[repeats ? (letters.length - 1) % found.length : 0] ?? nobody).selected = true;
    list.dispatchEvent(new Event("change"));
  }

  list.addEventListener("blur", () => (typed = null));
  list.addEventListener("shortcut", () => (typed = ""));
  list.addEventListener("keydown", (event) => {
    const letter = letterOf(event);
    if (event.key === "Backspace" && typed) return pick(typed.slice(0, -1));
    if (!letter) return;
    event.preventDefault();
    const paused = event.timeStamp - typedAt > PAUSE_MS;
    if (typed && paused && !fitting(typed + letter).length && typed.at(-1) !== letter) typed = null;
    typedAt = event.timeStamp;
    if (typed !== null || letter !== SHORTCUT) return pick((typed ?? "") + letter);
    if (fitting(letter).length) pick(letter); // it may also be the whole of this roll's search
    typed = "";
  });

  return {
    list,
    name: () => list.selectedOptions[0]?.text ?? "",

    /** Takes the keyboard, for the next roll's letters. */
    begin() {
      list.focus();
      typed = null;
    },

    /**
     * Sets the names to choose from. If the one that was chosen is not among them, nobody is chosen.
     * @param {{name: string, character: string}[]} characters
     */
    offer(characters) {
      const names = JSON.stringify(characters.map(({ name, character }) => [name, character]));
      if (names === offered) return;
      const chosen = list.options.length > 1 ? list.value : characters[0]?.character;
      offered = names;
      const options = characters.map(({ name, character }) => new Option(name, character));
      fill(list, nobody, ...options);
      (options.find(({ value }) => value === chosen) ?? nobody).selected = true;
    },
  };
}
