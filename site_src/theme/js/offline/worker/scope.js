export const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

export const root = new URL(worker.registration.scope);

/** Other sites may share the origin, so the names of caches hold our path. @param {string} name */
function cacheName(name) {
  return `harcrend:${root.pathname}:${name}`;
}

/**
 * Entries by name in one cache. It is opened for each use, as a handle would outlive its eviction.
 * @param {string} name
 */
export function shelf(name) {
  const folder = `${root}app/stored/`;
  const open = () => caches.open(cacheName(name));
  return {
    /** @param {string} key */
    get: (key) => caches.match(folder + key, { cacheName: cacheName(name) }),
    /** @param {string} key @param {Response} response */
    put: async (key, response) => (await open()).put(folder + key, response),
    /** @param {string} key */
    delete: async (key) => (await open()).delete(folder + key),
    keys: async () => (await (await open()).keys()).map(({ url }) => url.slice(folder.length)),
  };
}

/** The file that an address names. As on a static host, the query is ignored. @param {string} url */
export function pathOf(url) {
  const path = new URL(url).pathname.slice(root.pathname.length);
  try {
    return decodeURIComponent(path).replace(/(^|\/)$/, "$1index.html");
  } catch {
    return path;
  }
}
