import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";

/**
 * Scrolls unwrapped lines sideways, both columns together and under gutters that stay put.
 * Returns the scroll bar, which a sideways wheel or swipe over the rows also moves.
 */
export function usePanning(pane: RefObject<HTMLElement | null>, wrap: boolean) {
  const bar = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const rows = pane.current;
    const element = bar.current;
    if (!rows || !element) return;
    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true };
    let lastX = 0;
    const swipe = (event: TouchEvent) => {
      const x = event.touches[0]?.clientX ?? lastX;
      if (event.type === "touchmove") element.scrollLeft += lastX - x;
      lastX = x;
    };
    element.addEventListener("scroll", () => rows.style.setProperty("--pan", `${-element.scrollLeft}px`), options);
    rows.addEventListener(
      "wheel",
      (event) => element.scrollBy(event.shiftKey ? event.deltaX || event.deltaY : event.deltaX, 0),
      options,
    );
    rows.addEventListener("touchstart", swipe, options);
    rows.addEventListener("touchmove", swipe, options);
    return () => {
      listening.abort();
      rows.style.removeProperty("--pan");
    };
  }, [wrap]);

  useEffect(() => {
    if (!bar.current) return;
    const codes = [...(pane.current?.querySelectorAll(".diff-cell code") ?? [])];
    const overflow = codes.reduce((most, code) => Math.max(most, code.scrollWidth - code.clientWidth), 0);
    bar.current.style.setProperty("--overflow", `${overflow + bar.current.scrollLeft}px`);
  });

  // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must take the keyboard
  return wrap ? null : <div ref={bar} class="diff-pan" tabIndex={0} title="Scroll long lines" />;
}
