/** Firefox lays out nothing taller than about 17.8 million pixels. */
const MAX_HEIGHT = 8_000_000;
/** This close to either end, the scroll bar moves pixel for pixel. */
const EDGE = 200_000;
const IDLE_MS = 200;

/**
 * Scrolls content of any height. The content's position is the element's scrollTop plus a shift, which
 * takes up both the excess of a very tall list and corrections made while a fling is under way.
 */
export class Scroller {
  shift = 0;
  private height = 0;
  private lastScrollTop = 0;
  private idle?: ReturnType<typeof setTimeout>;

  constructor(
    readonly element: HTMLElement,
    private readonly spacer: HTMLElement,
    private readonly onMove: (byReader: boolean) => void,
  ) {
    element.addEventListener("scroll", () => this.onScroll(), { passive: true });
  }

  get top() {
    return this.lastScrollTop + this.shift;
  }

  /** The reader has scrolled, and the event that says so is still to come. */
  get isBehind() {
    return this.element.scrollTop !== this.lastScrollTop;
  }

  private get maxTop() {
    return Math.max(this.height - this.element.clientHeight, 0);
  }

  private get excess() {
    return Math.max(this.height - MAX_HEIGHT, 0);
  }

  /** Sets the content's height, and keeps the reader at top without touching the scroll bar if it can. */
  resize(height: number, top: number) {
    this.height = height;
    this.spacer.style.height = `${height - this.excess}px`;
    this.shift = top - this.lastScrollTop;
    if (top > this.maxTop || this.lastScrollTop > this.maxTop - this.excess || (this.shift && !this.idle))
      this.jump(top);
  }

  jump(to: number) {
    const top = Math.min(Math.max(to, 0), this.maxTop);
    this.element.scrollTop = top - this.excess * progress(top, this.maxTop);
    this.lastScrollTop = this.element.scrollTop;
    this.shift = top - this.lastScrollTop;
  }

  private onScroll() {
    const { scrollTop, clientHeight } = this.element;
    const moved = Math.abs(scrollTop - this.lastScrollTop);
    if (!moved) return;
    this.lastScrollTop = scrollTop;
    const end = this.maxTop - this.excess;
    if (moved > 3 * clientHeight) this.shift = this.excess * progress(scrollTop, end);
    else if (this.shift && (scrollTop < clientHeight || scrollTop > end - clientHeight)) this.jump(this.top);
    clearTimeout(this.idle);
    this.idle = setTimeout(() => {
      this.idle = undefined;
      this.onMove(false);
    }, IDLE_MS);
    this.onMove(true);
  }
}

/** How much of the excess height lies above a position, from 0 to 1. */
function progress(position: number, end: number) {
  return end > 2 * EDGE ? Math.min(Math.max((position - EDGE) / (end - 2 * EDGE), 0), 1) : 0;
}
