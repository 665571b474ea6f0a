// Runs the tests that drive real agent clients. Clients probe the network by themselves, so they
// share a loopback-only namespace with the model server, plannotator and Chromium, and nothing of
// the user's environment.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { chromiumPath, skipSuite } from "../browser/chromium.mjs";

const here = import.meta.dirname;

const skip = (reason) => skipSuite("the tests with the real Claude Code", reason);
if (process.platform !== "linux") skip("this is not Linux");
if (!chromiumPath) skip("no Chromium is on PATH and CHROMIUM is not set");

// The process namespace takes a detached gateway down with the tests.
const isolate = [
  ...(process.getuid() === 0 ? [] : ["--map-root-user"]),
  ...["--net", "--pid", "--fork", "--kill-child", "--mount-proc"],
  ...["sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && "$@"', "sh"],
];
const trial = spawnSync("unshare", [...isolate, "true"], { encoding: "utf8" });
if (trial.status !== 0)
  skip(`unshare and ip cannot make a network namespace (${trial.error?.message ?? trial.stderr.trim()})`);

const modified = (file) => fs.statSync(path.join(here, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  console.error("Installing Claude Code (about 330 MB) into tests/hosts. This happens once.");
  execFileSync("npm", ["ci", "--loglevel=error"], { cwd: here, stdio: "inherit" });
}

const home = fs.mkdtempSync(path.join(os.tmpdir(), "plannotator-hosts-"));
const playwright = [process.execPath, path.join(here, "../../node_modules/@playwright/test/cli.js"), "test"];
const { status } = spawnSync("unshare", [...isolate, ...playwright, ...process.argv.slice(2)], {
  cwd: here,
  stdio: "inherit",
  env: { PATH: process.env.PATH, HOME: home, CHROMIUM: chromiumPath },
});
fs.rmSync(home, { recursive: true, force: true });
process.exit(status ?? 1);
