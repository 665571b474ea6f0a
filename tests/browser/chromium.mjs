import fs from "node:fs";
import path from "node:path";

const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** The browser named by $CHROMIUM, else the first on PATH, else undefined. */
export const chromiumPath = [
  process.env.CHROMIUM,
  ...(process.env.PATH ?? "")
    .split(path.delimiter)
    .flatMap((dir) => ["chromium", "chromium-browser", "google-chrome"].map((name) => path.join(dir, name))),
  MAC_CHROME,
].find((file) => file && fs.existsSync(file));

/** Says loudly that a suite did not run, and exits. In CI that is a failure. */
export function skipSuite(suite, reason) {
  console.error(`\n*** SKIPPED: ${suite}, because ${reason}. ***\n`);
  process.exit(process.env.CI ? 1 : 0);
}
