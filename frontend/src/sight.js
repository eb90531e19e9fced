/**
 * Tells whether an element is on screen: soon after this call, and whenever that changes.
 * @param {AbortSignal} life @param {Element} element @param {(inSight: boolean) => void} tell
 * @param {string} [rootMargin] How far outside the window still counts.
 */
export function watchSight(life, element, tell, rootMargin) {
  const observer = new IntersectionObserver((seen) => tell(seen[seen.length - 1].isIntersecting), {
    rootMargin,
  });
  observer.observe(element);
  life.addEventListener("abort", () => observer.disconnect());
}
