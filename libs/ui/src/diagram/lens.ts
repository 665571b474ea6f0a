// Zooming and panning. The drawing scrolls in its frame, so keys, wheels and fingers pan it natively.

const [LEAST, MOST] = [0.002, 8];
/** A small diagram is not blown up further than this to fill its frame. */
const MOST_TO_FIT = 1.5;
const DRAG_SLACK = 4;

export class Lens {
  readonly #frame: HTMLElement;
  readonly #svg: SVGSVGElement;
  readonly #moved: () => void;

  constructor(frame: HTMLElement, svg: SVGSVGElement, moved: () => void) {
    this.#frame = frame;
    this.#svg = svg;
    this.#moved = moved;
    frame.addEventListener("scrollend", moved);
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    frame.addEventListener("pointerdown", (event) => this.#drag(event));
    this.#watchPinches();
  }

  /** Zooms by a factor, keeping the point of the screen that is given, or else the middle, where it is. */
  zoom(factor: number, point?: { x: number; y: number }): void {
    const frame = this.#frame.getBoundingClientRect();
    const before = this.#svg.getBoundingClientRect();
    const { x, y } = point ?? { x: frame.left + frame.width / 2, y: frame.top + frame.height / 2 };
    // In a document the frame keeps its height, so that the text below stays where it is.
    this.#frame.style.height = `${Math.max(frame.height, 200)}px`;
    this.#scaleTo((before.width / this.#svg.viewBox.baseVal.width) * factor);
    const after = this.#svg.getBoundingClientRect();
    const grown = after.width / before.width;
    this.#frame.scrollBy(after.left + (x - before.left) * grown - x, after.top + (y - before.top) * grown - y);
  }

  /** Shows all of the drawing or, if that takes a smaller scale than least, the middle of its top. */
  fit(least = 0): void {
    const { width, height } = this.#svg.viewBox.baseVal;
    const frame = this.#frame.getBoundingClientRect();
    this.#scaleTo(Math.max(least, Math.min(MOST_TO_FIT, (frame.width - 2) / width, (frame.height - 2) / height)));
    this.#frame.scrollTo((this.#frame.scrollWidth - this.#frame.clientWidth) / 2, 0);
  }

  /** Goes back to the size that the drawing has in a document. */
  reset(): void {
    this.#frame.classList.remove("zoomed");
    this.#frame.style.height = this.#svg.style.width = "";
    this.#moved();
  }

  #scaleTo(scale: number): void {
    const width = this.#svg.viewBox.baseVal.width * Math.min(Math.max(scale, LEAST), MOST);
    this.#svg.style.width = `${width}px`; // a custom property would restyle every shape
    this.#frame.classList.add("zoomed");
    this.#moved();
  }

  /** A pinch on a trackpad arrives as a wheel with Ctrl. */
  #wheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.zoom(Math.exp(-Math.min(Math.max(event.deltaY, -25), 25) / 100), event);
  }

  #drag(down: PointerEvent): void {
    const frame = this.#frame;
    if (
      down.pointerType !== "mouse" ||
      down.button !== 0 ||
      (down.offsetX >= frame.clientWidth && down.target === frame)
    )
      return;
    if (down.target === frame && down.offsetY >= frame.clientHeight) return; // a scroll bar
    const { scrollLeft, scrollTop } = frame;
    const dragging = new AbortController();
    const move = ({ x, y }: PointerEvent) => {
      if (!frame.hasPointerCapture(down.pointerId) && Math.hypot(x - down.x, y - down.y) < DRAG_SLACK) return;
      frame.setPointerCapture(down.pointerId); // the click that ends the drag then misses every part
      frame.scrollTo(scrollLeft + down.x - x, scrollTop + down.y - y);
    };
    addEventListener("pointermove", move, dragging);
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => dragging.abort(), dragging);
  }

  #watchPinches(): void {
    let spread = 0;
    const pinch = (event: TouchEvent) => {
      const [a, b] = event.touches;
      if (!a || !b) return;
      event.preventDefault();
      const now = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
      if (event.type === "touchmove" && spread > 0) {
        this.zoom(now / spread, { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2 });
      }
      spread = now;
    };
    this.#frame.addEventListener("touchstart", pinch, { passive: false });
    this.#frame.addEventListener("touchmove", pinch, { passive: false });
  }
}
