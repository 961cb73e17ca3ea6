// What Roll20 makes of a line that is sent, as far as the tests need.

/** @typedef {Record<string, any>} Message */

const ROLLS = { r: "rollresult", gr: "gmrollresult", ssr: "supersecretrollresult" };

/** A command button: its label, and what a click sends. */
export const BUTTON = /\[([^[\]]+)\]\((?:!&#13;(?=\/))?((?:\/w gm )?!momentum [^)]*)\)/g;

/** @type {number[]} The next faces to fall. */
export const dice = [];
/** @type {string[]} Attribute, ability, query and macro calls, and links. No test means to send one. */
export const calls = [];

/**
 * @param {string} line
 * @param {(name: string) => string} playerCalled
 * @returns {Message}
 */
export function run(line, playerCalled) {
  calls.push(...(line.replace(BUTTON, "$1 $2").match(/[@%?]\{.*?\}|(?<=\s)#\w+|\]\(/g) ?? []));
  if (line.startsWith("!")) return { type: "api", content: line };
  const [, verb, formula] = /^\/(r|gr|ssr) (.*)/.exec(line) ?? [];
  if (verb) {
    const type = ROLLS[/** @type {keyof ROLLS} */ (verb)];
    return { type, origRoll: formula, content: JSON.stringify(roll(formula)) };
  }
  const [start = "", quoted, bare] = /^\/w (?:"(.*?)"|(\S+)) /.exec(line) ?? [];
  const name = quoted ?? bare;
  /** @type {object[]} */
  const inlinerolls = [];
  const content = line
    .slice(start.length)
    .replace(/&\{template:\w+\}/, "")
    .replace(/\[\[(.*?)\]\]/g, (_, expression) => `$[[${inlinerolls.push({ expression, results: roll(expression) }) - 1}]]`);
  return {
    type: start ? "whisper" : "general",
    content,
    rolltemplate: /&\{template:(\w+)\}/.exec(line)?.[1],
    ...(inlinerolls.length && { inlinerolls }),
    ...(start && { target: name === "gm" ? "gm" : playerCalled(name), target_name: name === "gm" ? "GM" : name }),
  };
}

/** @param {string} formula  at most one die, then a sum */
function roll(formula) {
  const [, sides, rest] = /^(?:1?d(\d+))?(.*)/.exec(formula) ?? [];
  const face = sides ? (dice.shift() ?? 1) : 0;
  const bonus = (rest.match(/[+-]?\d+/g) ?? []).reduce((sum, term) => sum + Number(term), 0);
  const rolls = [
    sides && { type: "R", dice: 1, sides: Number(sides), results: [{ v: face }] },
    rest && { type: "M", expr: rest },
  ].filter(Boolean);
  return { type: "V", resultType: sides ? "sum" : "M", total: face + bonus, rolls };
}
