// The page's place lives in the URL's fragment, which a browser never sends to a server.

export function route() {
  return new URLSearchParams(location.hash.slice(1));
}

/** @param {Record<string, string | null>} changes  null takes a part away */
export function linkTo(changes) {
  const next = route();
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) next.delete(name);
    else next.set(name, value);
  }
  return `#${next}`;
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
