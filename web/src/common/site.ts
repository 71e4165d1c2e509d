/** Where the server is. A proxy may put it under a path, such as `/teams`, beside other sites. */

/**
 * Scripts always come from under the server's path. The page may not have, since the server also
 * answers at its own root, and then it stays there.
 */
function root(): string {
  const prefix = new URL(import.meta.url).pathname.replace(/\/assets\/[^/]+$/, "");
  // Some proxies ignore case, and some mail programs escape a tilde.
  const page = `${location.pathname}/`.toLowerCase().replaceAll("%7e", "~");
  return page.startsWith(`${prefix.toLowerCase()}/`) ? prefix : "";
}

/** One of the server's paths, such as `/play`, as this page must ask for it. */
export function onSite(path: string): string {
  return root() + path;
}

/** The name in `/study/NAME`, which `suffix` follows in this page's address. */
export function studyInAddress(suffix = ""): string {
  const path = location.pathname.slice(0, location.pathname.length - suffix.length);
  return decodeURIComponent(path.split("/").at(-1) ?? "");
}

export type Store = Pick<Storage, "getItem" | "setItem" | "removeItem">;

/** All paths of a host share its storage, so a key starts with the server's path. */
function ownPartOf(storage: "localStorage" | "sessionStorage"): Store {
  return {
    getItem: (key) => window[storage].getItem(root() + key),
    setItem: (key, value) => window[storage].setItem(root() + key, value),
    removeItem: (key) => window[storage].removeItem(root() + key),
  };
}

export const browserStore = ownPartOf("localStorage");
export const tabStore = ownPartOf("sessionStorage");
