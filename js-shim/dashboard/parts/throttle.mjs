const REST = 4; // times as long as the work took
const LONGEST_REST = 10_000;
/** For a small query whose answer a player waits on. If that is slow, it is the link and not the work. */
export const BRIEF_REST = 300;

/**
 * A campaign answers one frame at a time, so a page that asked after every roll would hold up the next.
 * The returned function runs `work` now, or once more after the run in progress and a rest. It waits while
 * the tab is hidden.
 * @param {() => Promise<unknown>} work
 * @param {number} [longestRest]  in milliseconds
 */
export function refresher(work, longestRest = LONGEST_REST) {
  let [running, again] = [false, false];
  return async function refresh() {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        if (document.hidden)
          await new Promise((seen) => document.addEventListener("visibilitychange", seen, { once: true }));
        again = false;
        const began = performance.now();
        await work();
        await new Promise((rested) => setTimeout(rested, Math.min(REST * (performance.now() - began), longestRest)));
      }
    } finally {
      running = false;
    }
  };
}

/**
 * Returns a function that runs `work` once calls to it have paused. `isLatest` turns false with the next call.
 * @param {(isLatest: () => boolean) => unknown} work
 */
export function debounced(work) {
  let calls = 0;
  return () => {
    const mine = ++calls;
    const isLatest = () => mine === calls;
    setTimeout(() => isLatest() && work(isLatest), 250);
  };
}
