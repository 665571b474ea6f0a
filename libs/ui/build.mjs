// Bundles each file in src/pages into dist: NAME.css as it is, to be inlined in the page,
// and everything that a browser fetches gzipped. dist/build-id is a hash of it all.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import * as esbuild from "esbuild";

const pages = path.join(import.meta.dirname, "src/pages");
const dist = path.join(import.meta.dirname, "dist");

/** @satisfies {esbuild.BuildOptions} */
const options = {
  outdir: dist,
  bundle: true,
  minify: true,
  target: ["chrome120", "firefox128", "safari17.2"],
  // Every supported browser takes woff2, so the older font formats are left out.
  loader: { ".woff2": "file", ".woff": "empty", ".ttf": "empty" },
  legalComments: "none",
  write: false,
};
const entryPoints = fs.readdirSync(pages).map((name) => path.join(pages, name));
const bridge = path.join(import.meta.dirname, "src/frame/bridge/main.ts");
const builds = await Promise.all([
  esbuild.build({ ...options, entryPoints, splitting: true, format: "esm" }),
  // A classic script, so that it runs before any script of the page that it is put into.
  esbuild.build({ ...options, entryPoints: { bridge }, format: "iife" }),
]);
const outputFiles = builds.flatMap((each) => each.outputFiles);

for (const name of fs.readdirSync(dist)) {
  if (name !== ".keep") fs.rmSync(path.join(dist, name));
}
const hash = createHash("sha256");
for (const file of outputFiles.toSorted((a, b) => a.path.localeCompare(b.path))) {
  hash.update(file.contents);
  fs.writeFileSync(`${file.path}.gz`, gzipSync(file.contents));
  if (file.path.endsWith(".css")) fs.writeFileSync(file.path, file.contents);
}
fs.writeFileSync(path.join(dist, "build-id"), hash.digest("hex").slice(0, 12));
