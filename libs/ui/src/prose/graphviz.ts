import type { Draw } from "./drawing";
import { inertSvg } from "./svg";

/** What pages/graphviz-worker.ts sends back for a graph's source. */
export type Layout = { svg: string } | { error: string };

// A dense graph can take minutes to lay out, so that happens in a worker, which can be stopped.
const PATIENCE_SECONDS = 20;

let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

function ask(source: string): Promise<string> {
  worker ??= new Worker(new URL("graphviz-worker.js", import.meta.url), { type: "module" });
  const asked = worker;
  return new Promise((resolve, reject) => {
    const abandon = (reason: string) => {
      clearTimeout(timer);
      asked.terminate();
      worker = undefined;
      reject(new Error(reason));
    };
    const timer = setTimeout(abandon, PATIENCE_SECONDS * 1000, `Not drawn within ${PATIENCE_SECONDS} seconds.`);
    asked.onerror = () => abandon("Graphviz could not be loaded.");
    asked.onmessage = ({ data }: MessageEvent<Layout>) => {
      clearTimeout(timer);
      if ("svg" in data) resolve(data.svg);
      else reject(new Error(data.error));
    };
    asked.postMessage(source);
  });
}

function layOut(source: string): Promise<string> {
  const svg = queue.then(() => ask(source));
  queue = svg.catch(() => {});
  return svg;
}

export const drawGraphviz: Draw = async (source, { dark }) => {
  const svg = inertSvg(await layOut(source), "Graphviz diagram");
  // A graph may name its own ids and classes, which must not meet the page's.
  for (const element of [svg, ...svg.querySelectorAll(":not(linearGradient, radialGradient)")]) {
    element.removeAttribute("id");
    if (!/^(graph|node|edge|cluster)$/.test(element.getAttribute("class") ?? "")) element.removeAttribute("class");
  }
  svg.setAttribute("class", dark ? "graphviz dark" : "graphviz");
  return svg;
};
