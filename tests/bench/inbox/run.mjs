// Measures the Inbox and prints each figure beside its target. Exits with 1 on a miss.
import { spawnSync } from "node:child_process";
import os from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { Sandbox } from "../../browser/harness.mjs";
import { crashes, fullDisk } from "./failures.mjs";
import { speed } from "./speed.mjs";

const PARTS = { speed, crashes, "full-disk": fullDisk };
const number = (fallback) => ({ type: "string", default: String(fallback) });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { messages: number(100_000), kills: number(100), runs: number(5), unshared: { type: "boolean" } },
});
const options = { messages: Number(values.messages), kills: Number(values.kills), runs: Number(values.runs) };
if (positionals.some((name) => !PARTS[name]) || !Object.values(options).every((n) => n >= 1)) {
  console.error(`usage: ./task bench:inbox -- [${Object.keys(PARTS).join(" ")}] [--messages N] [--kills N] [--runs N]`);
  process.exit(2);
}

for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  if (name === "full-disk" && !values.unshared) {
    const again = [process.execPath, fileURLToPath(import.meta.url), name, "--unshared"];
    if (spawnSync("unshare", ["--map-root-user", "--mount", ...again], { stdio: "inherit" }).status !== 0)
      process.exitCode = 1;
    continue;
  }
  const sandbox = new Sandbox();
  try {
    for (const [title, value, limit, unit] of await PARTS[name](sandbox, options)) {
      const figure = `${Math.round(value)} / ${Math.round(limit)} ${unit}`;
      console.log(`${title.padEnd(66)}${figure.padEnd(18)}${value <= limit ? "pass" : "MISS"}`);
      if (!(value <= limit)) process.exitCode = 1;
    }
  } finally {
    sandbox.close();
  }
}
if (!values.unshared)
  console.log(`${os.availableParallelism()} cores of ${os.cpus()[0].model}, load ${os.loadavg()[0].toFixed(1)}.`);
