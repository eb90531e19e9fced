// Says why, if the page cannot start. The words are in index.html, so they need nothing to load.
// This is no module and keeps to the JavaScript of 2015, so that it runs where the rest does not.

{
  /** @param {"browser" | "file"} fault */
  const show = (fault) => {
    const marks = document.documentElement.dataset;
    if (!marks.loadFault) marks.loadFault = fault;
  };

  // The last thing that we need to arrive in Chrome (111), in Firefox (121) and in Safari (16.4).
  const isNewEnough =
    CSS.supports("color", "color-mix(in srgb, red, blue)") &&
    CSS.supports("selector(:has(a))") &&
    "CompressionStream" in window;
  if (!isNewEnough) show("browser");

  // An element's error does not bubble, so it is caught on its way down.
  addEventListener(
    "error",
    ({ target }) => {
      const isFile = target instanceof Element && target.matches("script, link[rel=stylesheet]");
      const isStillEmpty = target === window && document.getElementById("app");
      if (isFile || isStillEmpty) show("file");
    },
    true,
  );
}
