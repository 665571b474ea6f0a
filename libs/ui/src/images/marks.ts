export type Tool = "pen" | "arrow" | "circle";

export interface Point {
  x: number;
  y: number;
}

/** One stroke, in the image's own pixels. A pen keeps every point; the shapes go from `from` to the last. */
export interface Mark {
  tool: Tool;
  colour: string;
  width: number;
  from: Point;
  through: Point[];
}

/** Paints the marks over the image. The canvas may be smaller than the image, for a preview. */
export function paint(canvas: HTMLCanvasElement, image: ImageBitmap, marks: Mark[]): void {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.reset();
  pen.scale(canvas.width / image.width, canvas.height / image.height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0);
  pen.lineCap = "round";
  pen.lineJoin = "round";
  for (const mark of marks) {
    pen.strokeStyle = mark.colour;
    pen.lineWidth = mark.width;
    pen.stroke(outline(mark));
  }
}

function outline({ tool, width, from, through }: Mark): Path2D {
  const path = new Path2D();
  const to = through.at(-1) ?? from;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  if (tool === "circle") {
    path.ellipse(from.x + dx / 2, from.y + dy / 2, Math.abs(dx / 2), Math.abs(dy / 2), 0, 0, 2 * Math.PI);
    return path;
  }
  path.moveTo(from.x, from.y);
  if (tool === "pen") {
    // Curving through the midpoints smooths the corners between pointer samples.
    let last = from;
    for (const point of through) {
      path.quadraticCurveTo(last.x, last.y, (last.x + point.x) / 2, (last.y + point.y) / 2);
      last = point;
    }
    // A line of no length would not be painted, and a tap should leave a dot.
    path.lineTo(to.x + 0.01, to.y);
    return path;
  }
  path.lineTo(to.x, to.y);
  const barb = Math.min(width * 5, Math.hypot(dx, dy) / 2);
  for (const turn of [-0.5, 0.5]) {
    const angle = Math.atan2(dy, dx) + turn;
    path.moveTo(to.x, to.y);
    path.lineTo(to.x - barb * Math.cos(angle), to.y - barb * Math.sin(angle));
  }
  return path;
}

/** Returns the image with its marks at full resolution. A photograph stays a JPEG, which keeps it small. */
export function flatten(image: ImageBitmap, marks: Mark[], type: string): Promise<Blob> {
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
  paint(canvas, image, marks);
  const tooLarge = `This browser cannot draw on an image of ${image.width} × ${image.height} pixels.`;
  return new Promise((resolve, reject) => {
    const done = (blob: Blob | null) => (blob ? resolve(blob) : reject(new Error(tooLarge)));
    canvas.toBlob(done, type === "image/jpeg" ? type : "image/png", 0.92);
  });
}
