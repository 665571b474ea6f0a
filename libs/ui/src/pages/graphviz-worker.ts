// Lays out Graphviz source away from the page's thread, for prose/graphviz.ts.
import { instance } from "@viz-js/viz";
import type { Layout } from "../prose/graphviz";

const graphviz = instance();
const fontname = "Helvetica";

self.onmessage = async ({ data }: MessageEvent<string>) => {
  let layout: Layout;
  try {
    const svg = (await graphviz).renderString(data, {
      format: "svg",
      graphAttributes: { bgcolor: "transparent", fontname },
      nodeAttributes: { fontname },
      edgeAttributes: { fontname },
    });
    layout = { svg };
  } catch (error) {
    layout = { error: error instanceof Error ? error.message : String(error) };
  }
  postMessage(layout);
};
