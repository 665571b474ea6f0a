// The controls of a drawn diagram.
import { effect, signal } from "@preact/signals";
import { Code, Maximize2, MessageSquarePlus, Minimize2, Scan, ZoomIn, ZoomOut } from "lucide-preact";
import { type ComponentChild, render } from "preact";
import { addShortcuts } from "../design/keys";
import { Menu } from "../design/menu";
import { Lens } from "./lens";
import { type DrawnPart, makeClickable, nameOf, type Part, readParts } from "./parts";

const STEP = 1.4;
/** A large diagram opens at no smaller a scale, so that it can be read. */
const LEGIBLE = 0.65;

/** The diagram that fills the window. */
export const popped = signal<HTMLElement | undefined>(undefined);

export interface Listener {
  pick: (part: Part) => void;
  /** The parts are at other places on the screen now. */
  moved: () => void;
}

const lenses = new WeakMap<Element, Lens>();
const fillsItsFrame = (diagram: Element) => diagram.matches(".whole, .popped");

function settle(diagram: Element, least = LEGIBLE): void {
  if (fillsItsFrame(diagram)) lenses.get(diagram)?.fit(least);
  else lenses.get(diagram)?.reset();
}

/** Adds the controls to a diagram that has just been drawn, and returns its parts. */
export function addViewer(diagram: HTMLElement, listener: Listener): Map<string, DrawnPart> {
  const frame = diagram.querySelector<HTMLElement>(":scope > .drawing");
  const svg = frame?.querySelector("svg");
  diagram.querySelector(":scope > .diagram-controls")?.remove();
  if (!frame || !svg) return new Map();
  const parts = readParts(svg);
  makeClickable(parts);
  const lens = new Lens(frame, svg, listener.moved);
  lenses.set(diagram, lens);
  settle(diagram);

  frame.setAttribute("role", "group");
  frame.ariaLabel = "Diagram. Plus and minus zoom, 0 fits, and the arrow keys pan.";
  frame.addEventListener("click", (event) => {
    const clicked = parts.get((event.target as Element).closest("[data-part]")?.getAttribute("data-part") ?? "");
    if (!clicked || event.altKey) return;
    event.stopPropagation();
    listener.pick(clicked.part);
  });
  frame.addEventListener("keydown", (event) => {
    const factor = { "+": STEP, "=": STEP, "-": 1 / STEP }[event.key];
    if (event.ctrlKey || event.metaKey || (!factor && event.key !== "0")) return;
    event.preventDefault();
    if (factor) lens.zoom(factor);
    else settle(diagram, 0);
  });

  const controls = document.createElement("span");
  controls.className = "diagram-controls";
  controls.dataset.chrome = "";
  render(<Controls {...{ diagram, lens, parts, listener }} />, controls);
  frame.before(controls);
  return parts;
}

interface Props {
  diagram: HTMLElement;
  lens: Lens;
  parts: Map<string, DrawnPart>;
  listener: Listener;
}

function Controls({ diagram, lens, parts, listener }: Props) {
  const isPopped = popped.value === diagram;
  const control = (label: string, icon: ComponentChild, run: (button: HTMLElement) => void) => (
    <button
      type="button"
      class="button quiet small icon"
      aria-label={label}
      title={label}
      onClick={(event) => run(event.currentTarget)}
    >
      {icon}
    </button>
  );
  const choices = () =>
    ["node", "edge", "cluster"].map((kind) =>
      [...parts.values()]
        .filter(({ part }) => part.kind === kind)
        .map(({ part }) => ({
          label: nameOf(part) + (part.nth ? ` (${part.nth + 1})` : ""),
          hint: kind,
          run: () => listener.pick(part),
        })),
    );
  const toggleSource = (button: HTMLElement) => {
    popped.value = undefined;
    button.ariaPressed = String(!diagram.classList.toggle("drawn"));
    listener.moved();
  };
  return (
    <>
      {parts.size > 0 && (
        <Menu label="Comment on a part" class="button quiet small icon" groups={choices}>
          <MessageSquarePlus />
        </Menu>
      )}
      {control("Zoom out", <ZoomOut />, () => lens.zoom(1 / STEP))}
      {control("Zoom in", <ZoomIn />, () => lens.zoom(STEP))}
      {control("Fit", <Scan />, () => settle(diagram, 0))}
      {control(isPopped ? "Put back" : "Pop out", isPopped ? <Minimize2 /> : <Maximize2 />, () => {
        popped.value = isPopped ? undefined : diagram;
      })}
      {control("Source", <Code />, toggleSource)}
    </>
  );
}

effect(() => {
  const diagram = popped.value;
  if (!diagram) return;
  diagram.style.minHeight = `${diagram.offsetHeight}px`;
  const show = (out: boolean) => {
    for (const each of [diagram, diagram.closest(".chunk"), document.body]) each?.classList.toggle("popped", out);
    settle(diagram);
  };
  show(true);
  diagram.querySelector<HTMLElement>(".drawing")?.focus();
  return () => {
    show(false);
    diagram.style.minHeight = "";
  };
});

addShortcuts("Diagram", [
  {
    keys: "Escape",
    does: "Put a diagram back",
    when: () => popped.value !== undefined,
    run: () => {
      popped.value = undefined;
    },
  },
]);
