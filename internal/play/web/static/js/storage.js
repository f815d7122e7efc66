// What the browser remembers. It may refuse to, and the page works on without.

/** @param {() => Storage} open */
function wrap(open) {
  return {
    /**
     * @template T
     * @param {string} key
     * @param {T} otherwise
     * @returns {T}
     */
    get(key, otherwise) {
      try {
        return JSON.parse(open().getItem(`ninefold.${key}`) ?? "null") ?? otherwise;
      } catch {
        return otherwise;
      }
    },

    /**
     * @param {string} key
     * @param {unknown} value Undefined removes the key.
     */
    set(key, value) {
      try {
        if (value === undefined) open().removeItem(`ninefold.${key}`);
        else open().setItem(`ninefold.${key}`, JSON.stringify(value));
      } catch {
        // Storage is full, or turned off.
      }
    },

    /**
     * Returns the rest of each key that starts with a prefix.
     * @param {string} prefix
     */
    names(prefix) {
      const start = `ninefold.${prefix}`;
      try {
        return Object.keys(open()).filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
      } catch {
        return [];
      }
    },
  };
}

export const forBrowser = wrap(() => localStorage);
export const forTab = wrap(() => sessionStorage);
