// Keeps the frame on its own origin, and the review page informed of where it is.
import { tell } from "./channel";

const routeOf = (at: URL | Location) => at.pathname + at.search + at.hash;

/** app is the dev server's own origin, or "" in an HTML file. */
export function watchNavigation(app: string, revision: string): void {
  let route = routeOf(location);
  tell({ type: "hello", route, revision });
  const moved = () => {
    if (route === routeOf(location)) return;
    route = routeOf(location);
    tell({ type: "route", route, revision });
  };
  for (const method of ["pushState", "replaceState"] as const) {
    const original = History.prototype[method];
    History.prototype[method] = function (...given) {
      original.apply(this, given);
      moved();
    };
  }
  addEventListener("popstate", moved);
  addEventListener("hashchange", moved);
  addEventListener("pageshow", (event) => event.persisted && tell({ type: "hello", route, revision }));

  // Last of all listeners, so that a router has had its turn.
  addEventListener("click", (event) => {
    const link = event.composedPath().find((each) => each instanceof HTMLAnchorElement);
    if (event.defaultPrevented || !link?.protocol.startsWith("http") || link.hasAttribute("download")) return;
    const to = new URL(link.href);
    const isOwn = to.origin === location.origin;
    const leavesFrame = link.target === "_top" || link.target === "_parent";
    if (isOwn && !app && to.pathname !== location.pathname) tell({ type: "link", route: routeOf(to) });
    else if (to.origin === app || (isOwn && leavesFrame)) location.assign(location.origin + routeOf(to));
    else if (!isOwn) open(to, "_blank", "noopener");
    else return;
    event.preventDefault();
  });
}

/** Scrolls what lies in the middle of the frame, as apps often scroll a panel and not the page. */
export function scrollPages(pages: number): void {
  const scrolls = (each: Element) =>
    each.scrollHeight > each.clientHeight && /auto|scroll/.test(getComputedStyle(each).overflowY);
  const panel = document.elementsFromPoint(innerWidth / 2, innerHeight / 2).find(scrolls);
  (panel ?? window).scrollBy({ top: pages * innerHeight });
}
