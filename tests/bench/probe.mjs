// Runs in the page, before the page's own scripts.
export function probe(marker) {
  if (window !== top || location.protocol !== "http:") return;

  const shadows = new WeakMap(); // includes closed roots
  const attachShadow = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (init) {
    shadows.set(this, attachShadow.call(this, init));
    return shadows.get(this);
  };

  function onScreen(text) {
    const range = new Range();
    const at = text.data.indexOf(marker);
    range.setStart(text, at);
    range.setEnd(text, at + marker.length);
    const box = range.getClientRects()[0];
    const parent = text.parentElement;
    if (!box?.width || !parent?.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
    const hit = text.getRootNode().elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return Boolean(hit && (hit.contains(parent) || parent.contains(hit))); // in the viewport, under no dialog
  }
  function find(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node.nodeType === Node.TEXT_NODE) {
        if (node.parentNode.localName === "script" || node.parentNode.localName === "style") continue;
        if (node.data.includes(marker) && onScreen(node)) return node;
      } else {
        const shadow = node.shadowRoot ?? shadows.get(node);
        const found = shadow && find(shadow);
        if (found) return found;
      }
    }
  }
  const frame = () => new Promise(requestAnimationFrame);

  const bench = { longTaskMs: 0, busyUntil: 0 };
  window.__bench = bench;
  new PerformanceObserver((list) => {
    for (const task of list.getEntries()) {
      bench.longTaskMs += task.duration;
      bench.busyUntil = task.startTime + task.duration;
    }
  }).observe({ type: "longtask", buffered: true });

  (async () => {
    do await frame();
    while (!find(document));
    // A task queued from a frame callback runs once that frame has been rendered.
    await scheduler.postTask(() => {}, { priority: "user-blocking" });
    window.__benchPainted(performance.timeOrigin + performance.now());
  })();

  bench.scroll = async () => {
    const scrolls = (el) =>
      el.scrollHeight > el.clientHeight + 50 && /auto|scroll/.test(getComputedStyle(el).overflowY);
    let pane = find(document)?.parentElement;
    while (pane && !scrolls(pane)) pane = pane.assignedSlot ?? pane.parentElement ?? pane.getRootNode().host;
    if (!pane || pane === document.body) pane = document.scrollingElement;
    await frame();
    let worstFrameMs = 0;
    for (let i = 0, last = performance.now(); i < 60; i++) {
      pane.scrollBy({ top: 300, behavior: "instant" });
      await frame();
      worstFrameMs = Math.max(worstFrameMs, performance.now() - last);
      last = performance.now();
    }
    return { worstFrameMs, scrolledPx: pane.scrollTop };
  };
}
