import fs from "node:fs";
import path from "node:path";

/** Returns the path of the Chromium or Chrome on PATH, if there is one. */
export function findChromium() {
  return process.env.PATH.split(path.delimiter)
    .flatMap((dir) => ["chromium", "chromium-browser", "google-chrome"].map((name) => path.join(dir, name)))
    .find((file) => fs.existsSync(file));
}
