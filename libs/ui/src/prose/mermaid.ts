import mermaid from "mermaid";
import type { Draw } from "./drawing";
import { inertSvg } from "./svg";

// The page's policy stops any remote load during layout. These only let the reader know why a picture is missing.
const LOADS = [
  /<\s*(img|image|video|audio|source|link|style)\b|!\[[^\]]*\]\(/i,
  /@\{[^}]*(\bimg["']?\s*:|\\[ux])/i,
  /\burl\s*\(\s*["']?(https?:|\/\/)|image-set\(/i,
  /\b(style|classDef|linkStyle|properties|details)\s.*(\\[^n]|\burl\s*\(|"icon")/,
];

let drawn = 0;

export const drawMermaid: Draw = async (source, { dark }) => {
  if (LOADS.some((pattern) => pattern.test(source)))
    throw new Error("This diagram is not drawn, because it would load a picture or a style sheet.");
  const fixed = {
    startOnLoad: false,
    securityLevel: "strict",
    suppressErrorRendering: true,
    htmlLabels: false,
    theme: dark ? "dark" : "default",
    themeCSS: "",
    themeVariables: {},
    fontFamily: getComputedStyle(document.body).fontFamily,
    maxTextSize: 50_000,
    maxEdges: 500,
  } as const;
  // A diagram's own front matter may not override the keys listed as secure.
  mermaid.initialize({ ...fixed, secure: ["secure", "altFontFamily", "dompurifyConfig", ...Object.keys(fixed)] });
  const { svg } = await mermaid.render(`mermaid-${++drawn}`, source);
  return inertSvg(svg, "Mermaid diagram");
};
