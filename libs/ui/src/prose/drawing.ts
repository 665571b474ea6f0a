// Puts a diagram or formula beside its source, which stays in the DOM as the block's text.
import { textOf } from "./points";

/** Makes the drawing for some source, or throws an error whose message says what is wrong with it. */
export type Draw = (source: string, look: { dark: boolean; display: boolean }) => Promise<Element>;

const systemDark = matchMedia("(prefers-color-scheme: dark)");

function isDark(): boolean {
  const theme = document.documentElement.dataset.theme;
  return theme === "dark" || (theme !== "light" && systemDark.matches);
}

const drawers = new WeakMap<Element, () => Promise<Draw>>();
let watchingTheme = false;

export function drawInto(element: HTMLElement, load: () => Promise<Draw>): void {
  void paint(element, load);
  if (!element.dataset.diagram) return; // Formulas take the colour of their text.
  drawers.set(element, load);
  if (watchingTheme) return;
  watchingTheme = true;
  systemDark.addEventListener("change", repaintDiagrams);
  new MutationObserver(repaintDiagrams).observe(document.documentElement, { attributeFilter: ["data-theme"] });
}

function repaintDiagrams(): void {
  for (const diagram of document.querySelectorAll<HTMLElement>("[data-diagram]")) {
    const load = drawers.get(diagram);
    if (load) void paint(diagram, load);
  }
}

async function paint(element: HTMLElement, load: () => Promise<Draw>): Promise<void> {
  const result = document.createElement("span");
  result.dataset.chrome = "";
  try {
    const draw = await load();
    result.append(await draw(textOf(element), { dark: isDark(), display: element.classList.contains("display") }));
    result.className = "drawing";
    if (element.dataset.diagram) result.tabIndex = 0; // It may scroll.
  } catch (error) {
    result.textContent = error instanceof Error ? error.message : String(error);
    result.className = "drawing-error";
  }
  element.querySelector(":scope > :is(.drawing, .drawing-error)")?.remove();
  element.append(result);
  element.classList.toggle("drawn", result.className === "drawing");
  if (element.dataset.diagram) element.dispatchEvent(new Event("diagramdrawn", { bubbles: true }));
}
