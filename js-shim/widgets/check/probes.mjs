// What the probes of "Check this game" share. A probe only looks: the service judges and words what it saw.

/**
 * One of the probe's outcomes in the service's list, or frames for the service to read without logging.
 * @typedef {{saw?: string, names?: string[], frames?: Frame[], expected?: object}} Seen
 */
/**
 * By name, in the order in which they run. One that gives nothing does not apply to this game.
 * @template Table
 * @typedef {Record<string, (table: Table) => Seen | undefined | Promise<Seen | undefined>>} Probes
 */

/** On everything that the check makes. The service's readers ignore whatever has it. */
export const MARK = "MomentumSelfTest";

const PATIENCE_MS = 6000; // longer than a browser freezes while a scene loads
const LONGEST_PROBE_MS = 30_000;
const RECENT = { frames: 30, characters: 400_000 };
const GRID = 8; // pixels between the points that are looked at

/**
 * A probe that throws or never ends does not stop the others.
 * @template Table
 * @param {Probes<Table>} probes
 * @param {Table} table
 */
export async function runProbes(probes, table) {
  const observations = [];
  for (const [probe, look] of Object.entries(probes)) {
    try {
      const seen = await Promise.race([look(table), wait(LONGEST_PROBE_MS).then(() => ({ saw: "late" }))]);
      if (seen) observations.push({ probe, ...seen });
    } catch (error) {
      console.warn(`Momentum Bridge could not check "${probe}".`, error);
      observations.push({ probe, saw: "error", names: error instanceof Error ? [error.name] : [] }); // Its message may hold a name.
    }
  }
  return observations;
}

export const wait = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * The first truthy value that `look` gives, or its last once the time is up.
 * @template Value
 * @param {() => Value} look
 */
export async function eventually(look, ms = PATIENCE_MS) {
  let value = look();
  for (let left = ms; !value && left > 0; left -= 100) value = await wait(100).then(look);
  return value;
}

/**
 * As many of the latest frames as fit in a query.
 * @param {Frame[]} frames  oldest first
 * @returns {Seen}
 */
export function latest(frames) {
  let room = RECENT.characters;
  const newestFirst = frames.slice(-RECENT.frames).reverse();
  return { frames: newestFirst.filter((frame) => (room -= JSON.stringify(frame).length) > 0) };
}

/**
 * The elements at each point of the screen where this one is drawn. None if it cannot be seen.
 * @param {Element} element
 */
export function stacksAt(element) {
  if (element.checkVisibility?.({ checkOpacity: true }) === false) return [];
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const stacks = [];
  for (let x = left + 1; x < right; x += GRID) {
    for (let y = top + 1; y < bottom; y += GRID) stacks.push(document.elementsFromPoint(x, y));
  }
  return stacks.filter((stack) => stack.includes(element));
}

/**
 * @param {Element | null} panel
 * @param {Record<string, string>} places  a selector for each part of the VTT that it should leave free
 * @returns {Seen}
 */
export function placeOf(panel, places) {
  const around = [...new Set(panel ? stacksAt(panel).flat() : [])];
  const names = Object.keys(places).filter((name) => around.some((each) => each.closest(places[name])));
  return { saw: !around.length ? "hidden" : names.length ? "covers" : "clear", names };
}
