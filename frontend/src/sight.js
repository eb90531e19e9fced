/**
 * Tells whether an element is on screen: soon after this call, and whenever that changes.
 * @param {AbortSignal} signal @param {Element} element @param {(inSight: boolean) => void} tell
 * @param {string} [rootMargin] How far outside the window still counts.
 */
export function watchSight(signal, element, tell, rootMargin) {
  const observer = new IntersectionObserver((seen) => tell(seen[seen.length - 1].isIntersecting), {
    rootMargin,
  });
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}
