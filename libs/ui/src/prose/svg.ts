const ACTIVE = "script, image, img, feImage, iframe, object, embed, link, video, audio, form, set, animate";

/** Parses a diagram's SVG, and takes out whatever could run, fetch or navigate. */
export function inertSvg(markup: string, label: string): SVGSVGElement {
  // Nothing in a parsed document loads or runs until it is adopted.
  const svg = new DOMParser().parseFromString(markup, "text/html").querySelector("svg");
  if (!svg) throw new Error("The diagram is empty.");
  for (const element of svg.querySelectorAll(ACTIVE)) element.remove();
  for (const element of [svg, ...svg.querySelectorAll("*")]) {
    for (const { name, value } of [...element.attributes]) {
      const leaves = name.endsWith("href") && (element.localName === "a" || !value.startsWith("#"));
      if (leaves || /^(on|data-(b|chrome|doc|code|task|question|change)$)/.test(name) || fetches(value)) {
        element.removeAttribute(name);
      }
    }
    if (element.localName === "style" && fetches(element.textContent)) element.remove();
  }
  // A wide diagram scrolls rather than shrink beyond reading.
  svg.style.minWidth = `${Math.round(svg.viewBox.baseVal.width * 0.6)}px`;
  svg.setAttribute("role", "img");
  if (!svg.hasAttribute("aria-labelledby")) svg.setAttribute("aria-label", label);
  return svg;
}

/** Whether CSS names anything but a fragment of the drawing itself. */
function fetches(css: string): boolean {
  return /url\(\s*(?!["']?#)|image-set\(|@import|\\[0-9a-f]|u\\r|ur\\l|\\url/i.test(css);
}
