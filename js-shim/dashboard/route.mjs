// The page's place lives in the URL's fragment, which a browser never sends to a server.

// History's filters and the open entry, which a link to a page leaves behind.
const WITHIN_A_PAGE = ["character", "session", "kind", "corrected", "search", "entry"];

export function route() {
  return new URLSearchParams(location.hash.slice(1));
}

/** @param {Record<string, string | null>} changes  null takes a part away */
export function linkTo(changes) {
  const next = route();
  if ("page" in changes) for (const name of WITHIN_A_PAGE) next.delete(name);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) next.delete(name);
    else next.set(name, value);
  }
  return `#${next}`;
}

/**
 * Puts what is already on screen in the address, so that reload and Back return to it.
 * @param {Record<string, string | null>} changes
 * @param {boolean} [inPlace]  it is no new step for Back
 */
export function remember(changes, inPlace = false) {
  const link = linkTo(changes);
  if (link !== linkTo({})) history[inPlace ? "replaceState" : "pushState"](null, "", link);
}

/**
 * Goes there, or draws the page again if it is there already.
 * @param {Record<string, string | null>} changes
 */
export function go(changes) {
  const from = location.hash;
  location.hash = linkTo(changes);
  if (location.hash === from) dispatchEvent(new HashChangeEvent("hashchange"));
}
