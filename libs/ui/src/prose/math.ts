import katex from "katex";
import type { Draw } from "./drawing";

const styled = new Promise((settle) => {
  const link = document.createElement("link");
  link.rel = "stylesheet";
  link.href = new URL("math.css", import.meta.url).href;
  link.onload = settle;
  link.onerror = settle;
  document.head.append(link);
});

export const drawMath: Draw = async (source, { display }) => {
  await styled;
  const formula = document.createElement("span");
  katex.render(source, formula, { displayMode: display, trust: false, strict: "ignore", maxSize: 20 });
  return formula;
};
