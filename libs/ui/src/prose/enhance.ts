// Adds what a rendered chunk needs a script for. Everything added is chrome, so points stay valid.
import { copyText } from "../design/clipboard";
import { drawInto } from "./drawing";
import { loadOnClick } from "./picture";
import { textOf } from "./points";

const enhanced = new WeakSet<Element>();

/** Wires a chunk that is in the DOM. Call it again after replacing the chunk's content. */
export function enhance(chunk: Element): void {
  const each = (selector: string, wire: (element: HTMLElement) => void) => {
    for (const element of chunk.querySelectorAll<HTMLElement>(selector)) {
      if (enhanced.has(element)) continue;
      enhanced.add(element);
      wire(element);
    }
  };
  each(".code:not(.continued, .front-matter)", addCopyButton);
  each("button[data-image]", loadOnClick);
  each(".image > img", showAltOnError);
  each(".math", (element) => drawInto(element, async () => (await import("./math")).drawMath));
  each('[data-diagram="mermaid"]', (element) => drawInto(element, async () => (await import("./mermaid")).drawMermaid));
  each('[data-diagram="graphviz"]', (element) =>
    drawInto(element, async () => (await import("./graphviz")).drawGraphviz),
  );
}

/** The text of a code block with its later parts, or undefined while one of them is not loaded. */
function wholeCode(first: Element): string | undefined {
  let text = "";
  for (let part: Element | null | undefined = first; part; ) {
    text += textOf(part);
    if (!part.classList.contains("continues")) return text;
    text += part.hasAttribute("data-midline") ? "" : "\n";
    part = part.nextElementSibling ?? part.closest(".chunk")?.nextElementSibling?.querySelector(".code.continued");
  }
  return undefined;
}

function addCopyButton(code: HTMLElement): void {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "button small copy";
  button.dataset.chrome = "";
  button.ariaLive = "polite";
  button.textContent = "Copy";
  button.onclick = async () => {
    const text = wholeCode(code);
    if (text === undefined) button.textContent = "Scroll through the block first";
    else button.textContent = (await copyText(text)) ? "Copied" : "Could not copy";
    setTimeout(() => {
      button.textContent = "Copy";
    }, 2000);
  };
  code.append(button);
}

function showAltOnError(image: HTMLElement): void {
  const frame = image.parentElement;
  if (!(image instanceof HTMLImageElement) || image.hidden || !frame) return;
  const fail = () => {
    image.hidden = true;
    frame.className = "image missing";
    frame.querySelector(".source")?.removeAttribute("aria-hidden");
  };
  frame.classList.add("drawn");
  image.onerror = fail;
  if (image.complete) image.decode().catch(fail);
}
