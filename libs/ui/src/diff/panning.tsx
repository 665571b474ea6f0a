import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";

/**
 * Scrolls unwrapped lines sideways, both columns together and under gutters that stay put.
 * Returns the scroll bar, which a sideways wheel or swipe over the rows also moves.
 */
export function usePanning(pane: RefObject<HTMLElement | null>, wrap: boolean) {
  const bar = useRef<HTMLDivElement>(null);
  const lines = () => [...(pane.current?.querySelectorAll(".diff-cell code") ?? [])];
  const pan = () => {
    const left = bar.current?.scrollLeft ?? 0;
    for (const code of lines()) code.scrollLeft = left;
  };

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
    element.addEventListener("scroll", pan, options);
    rows.addEventListener(
      "wheel",
      (event) => element.scrollBy(event.shiftKey ? event.deltaX || event.deltaY : event.deltaX, 0),
      options,
    );
    rows.addEventListener("touchstart", swipe, options);
    rows.addEventListener("touchmove", swipe, options);
    return () => listening.abort();
  }, [wrap]);

  useEffect(() => {
    if (!bar.current) return;
    const overflow = lines().reduce((most, code) => Math.max(most, code.scrollWidth - code.clientWidth), 0);
    bar.current.style.setProperty("--overflow", `${overflow}px`);
    pan();
  });

  // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must take the keyboard
  return wrap ? null : <div ref={bar} class="diff-pan" tabIndex={0} title="Scroll long lines" />;
}
