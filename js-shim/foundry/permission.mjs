// Chrome asks before a page from the internet may reach this computer, and a refusal looks like a dead service.

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
/** Newer versions split the second permission in two. */
const NAMES = ["loopback-network", "local-network-access"];

/**
 * The browser's permission to reach the service, or null where none is needed or the browser has no such thing.
 * @param {string} address
 * @returns {Promise<PermissionStatus | null>}
 */
export async function networkPermission(address) {
  if (LOOPBACK.test(location.hostname) || !LOOPBACK.test(new URL(address).hostname)) return null;
  for (const name of /** @type {PermissionName[]} */ (NAMES)) {
    const permission = await navigator.permissions.query({ name }).catch(() => null);
    if (permission) return permission;
  }
  return null;
}

/**
 * The light's state for a service that is silent, if the permission may be why.
 * @param {PermissionStatus | null} permission
 */
export function blockedState(permission) {
  // A plain http page always gets "denied", though one on the home network may still get through.
  const denied = isSecureContext ? "denied" : "insecure";
  return { denied, prompt: "asking", granted: undefined }[permission?.state ?? "granted"];
}

/**
 * Safari's engine lets no https page open a plain socket, even to this computer, and asks nobody.
 * @param {string} address
 */
export function safariBlocks(address) {
  return navigator.vendor.startsWith("Apple") && location.protocol === "https:" && address.startsWith("ws:");
}
