// The one router. Routes live in the hash, as `#/page?name=value`, so any sub-path serves them.

import { update } from "./state/store.js";

export const HOME = "playground";
/** In the order of the navigation bar. Any other address leads home. */
export const PAGE_NAMES = [HOME, "lessons", "studies", "kept"];

export function startRouter() {
  const read = () => {
    const [page, query] = location.hash.replace(/^#\/?/, "").split("?");
    update({
      route: { page: PAGE_NAMES.includes(page) ? page : HOME, query: new URLSearchParams(query) },
    });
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
