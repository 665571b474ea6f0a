// Runs the browser tests. Arguments go to Playwright.
import { spawnSync } from "node:child_process";
import { chromiumPath, skipSuite } from "./chromium.mjs";

if (!chromiumPath) skipSuite("the browser tests", "no Chromium is on PATH and CHROMIUM is not set");
const { status } = spawnSync("npx", ["playwright", "test", "--config", import.meta.dirname, ...process.argv.slice(2)], {
  stdio: "inherit",
});
process.exit(status ?? 1);
