import { useLayoutEffect, useRef } from "preact/hooks";
import { type Mark, type Point, paint, type Tool } from "./marks";

/** The preview has at most this many pixels along a side, so that a large photograph draws smoothly. */
const previewPixels = 2400;
/** On screen, in CSS pixels. */
const strokeWidth = 3.5;

interface Props {
  image: ImageBitmap;
  marks: Mark[];
  tool: Tool;
  colour: string;
  onMark(mark: Mark): void;
}

/** The image, which takes strokes from a mouse, a pen or a finger. */
export function Surface({ image, marks, tool, colour, onMark }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const stroke = useRef<{ pointer: number; mark: Mark } | null>(null);

  function repaint() {
    if (canvas.current) paint(canvas.current, image, stroke.current ? [...marks, stroke.current.mark] : marks);
  }
  useLayoutEffect(repaint, [image, marks]);

  function pointOf(event: PointerEvent, box: DOMRect): Point {
    return {
      x: ((event.clientX - box.x) * image.width) / box.width,
      y: ((event.clientY - box.y) * image.height) / box.height,
    };
  }

  function begin(event: PointerEvent) {
    if (!canvas.current || event.button !== 0 || stroke.current) return;
    canvas.current.setPointerCapture(event.pointerId);
    const box = canvas.current.getBoundingClientRect();
    const width = (strokeWidth * image.width) / box.width;
    stroke.current = {
      pointer: event.pointerId,
      mark: { tool, colour, width, from: pointOf(event, box), through: [] },
    };
    repaint();
  }

  function extend(event: PointerEvent) {
    if (!canvas.current || stroke.current?.pointer !== event.pointerId) return;
    stroke.current.mark.through.push(pointOf(event, canvas.current.getBoundingClientRect()));
    repaint();
  }

  function end(event: PointerEvent) {
    if (stroke.current?.pointer !== event.pointerId) return;
    const { mark } = stroke.current;
    stroke.current = null;
    const to = mark.through.at(-1) ?? mark.from;
    if (mark.tool === "pen" || Math.hypot(to.x - mark.from.x, to.y - mark.from.y) > mark.width) onMark(mark);
    else repaint();
  }

  const scale = Math.min(1, previewPixels / Math.max(image.width, image.height));
  return (
    <canvas
      ref={canvas}
      role="img"
      aria-label="The image. Drag on it to draw."
      tabIndex={-1}
      width={Math.ceil(image.width * scale)}
      height={Math.ceil(image.height * scale)}
      onPointerDown={begin}
      onPointerMove={extend}
      onPointerUp={end}
      onPointerCancel={end}
    />
  );
}
