// The one router. Routes live in the hash, as `#/page?name=value`, so any sub-path serves them.

import { update } from "./state/store.js";

export const HOME = "playground";

export function startRouter() {
  const read = () => {
    const [page, query] = location.hash.replace(/^#\/?/, "").split("?");
    update({ route: { page: page || HOME, query: new URLSearchParams(query) } });
  };
  addEventListener("hashchange", read);
  read();
}

/** @param {string} page @param {Record<string, string>} [query] */
export function linkTo(page, query) {
  const url = new URL(location.href);
  url.hash = query ? `/${page}?${new URLSearchParams(query)}` : `/${page}`;
  return url.href;
}
