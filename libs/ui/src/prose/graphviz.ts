import { instance } from "@viz-js/viz";
import type { Draw } from "./drawing";
import { inertSvg } from "./svg";

const graphviz = instance();

export const drawGraphviz: Draw = async (source, { dark }) => {
  const fontname = "Helvetica";
  const markup = (await graphviz).renderString(source, {
    format: "svg",
    graphAttributes: { bgcolor: "transparent", fontname },
    nodeAttributes: { fontname },
    edgeAttributes: { fontname },
  });
  const svg = inertSvg(markup, "Graphviz diagram");
  // A graph may name its own ids and classes, which must not meet the page's.
  for (const element of [svg, ...svg.querySelectorAll(":not(linearGradient, radialGradient)")]) {
    element.removeAttribute("id");
    if (!/^(graph|node|edge|cluster)$/.test(element.getAttribute("class") ?? "")) element.removeAttribute("class");
  }
  svg.setAttribute("class", dark ? "graphviz dark" : "graphviz");
  return svg;
};
