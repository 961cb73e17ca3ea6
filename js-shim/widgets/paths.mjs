// A path names a value inside an object, such as `system.health.value` or `challenge.0`.

/**
 * The value at a path, or undefined if any part of the path is missing.
 * @param {any} object
 * @param {string} path
 */
export const valueAt = (object, path) => path.split(".").reduce((value, key) => value?.[key], object);

/**
 * Sets the value at a path, and makes the objects and lists that are missing on the way.
 * @param {Record<string, any>} object
 * @param {string} path
 * @param {unknown} value
 */
export function setAt(object, path, value) {
  const [key, ...rest] = path.split(".");
  if (rest.length) setAt((object[key] ??= /^\d+$/.test(rest[0]) ? [] : {}), rest.join("."), value);
  else object[key] = value;
}
