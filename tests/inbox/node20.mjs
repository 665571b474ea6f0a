// The conformance suite imports fs.globSync, which came with Node 22. Its server scenarios never call it.
import fs from "node:fs";
import { register } from "node:module";

const withGlob =
  'data:text/javascript,export * from "node:fs"; export { default } from "node:fs"; export const globSync = null;';
const hooks = `export const resolve = (name, context, next) =>
  name === "fs" && context.parentURL.includes("/conformance/") ? { url: ${JSON.stringify(withGlob)}, shortCircuit: true } : next(name, context);`;

if (!fs.globSync) register(`data:text/javascript,${encodeURIComponent(hooks)}`);
