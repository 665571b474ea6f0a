// Finding a comment's elements again in a page that may have changed. In doubt, nothing is found.
import type { Described } from "../protocol";
import { headingNear, STAMP, TEXT_LIMIT } from "./describe";
import { select, withoutPositions } from "./selector";
import { visibleText } from "./text";

/** Beyond this many look-alikes, reading each one's text would stall the page. */
const MAX_CANDIDATES = 300;

/** Scripts can copy an element with its stamp. Then the selector tells the copies apart. */
export function findStamped(stamp: number, described?: Described): Element | undefined {
  if (stamp < 0) return document.body;
  const copies = [...document.querySelectorAll(`[${STAMP}^="${stamp}:"]`)];
  const chosen = copies.length > 1 && described ? select(described.selector)[0] : undefined;
  return chosen && copies.includes(chosen) ? chosen : copies[0];
}

export function findDescribed({ selector, text, near, tag, peers }: Described): Element | undefined {
  const readsAlike = (each: Element) => visibleText(each, TEXT_LIMIT) === text;
  const only = (list: Element[]) => (list.length === 1 ? list[0] : undefined);
  const exact = only(select(selector));
  const general = withoutPositions(selector);
  if (exact && general === selector) return exact;

  const alike = select(general);
  if (exact && readsAlike(exact) && (alike.length === peers || headingNear(exact) === near)) return exact;
  // Its position has shifted, or its classes have changed.
  const candidates = alike.length > 0 ? alike : text ? select(CSS.escape(tag)) : [];
  const twins = candidates.length > MAX_CANDIDATES ? [] : candidates.filter(readsAlike);
  const moved = only(twins.filter((each) => headingNear(each) === near));
  // With as many neighbours as before, the one in its position is the same with other words.
  return moved ?? (alike.length === peers ? exact : undefined);
}
