// Measures the floor and bin/plannotator in one run, and prints each figure beside its target.
// Exits with 1 on a miss. Rendering is in software, so compare only figures from one machine.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { launch, measureAll } from "./measure.mjs";
import { makeWorkload, WORKLOADS } from "./workloads.mjs";

const root = path.resolve(import.meta.dirname, "../..");
const COLUMNS = {
  paintMs: { title: "first paint", unit: "ms", per: 1 },
  transferBytes: { title: "sent", unit: "KB", per: 1e3 },
  pssBytes: { title: "memory (PSS)", unit: "MB", per: 1e6 },
  longTaskMs: { title: "long tasks", unit: "ms", per: 1 },
  worstFrameMs: { title: "worst frame", unit: "ms", per: 1 },
  jumpMs: { title: "jump", unit: "ms", per: 1 },
  searchMs: { title: "search", unit: "ms", per: 1 },
};

function refuse(problem) {
  console.error(
    `${problem}\nusage: ./task bench -- [${Object.keys(WORKLOADS).join(" ")}] [--seed N] [--runs N] [--scale N] [--json FILE]`,
  );
  process.exit(2);
}

function readOptions() {
  const text = { type: "string" };
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { seed: text, runs: text, scale: text, json: text },
  });
  const count = (name, fallback) => {
    if (!/^[1-9]\d*$/.test(values[name] ?? fallback)) throw new Error(`--${name} takes a whole number from 1.`);
    return Number(values[name] ?? fallback);
  };
  const unknown = positionals.find((name) => !Object.hasOwn(WORKLOADS, name));
  if (unknown) throw new Error(`There is no workload "${unknown}".`);
  if (process.platform !== "linux") throw new Error("The benchmark reads /proc, so it needs Linux.");
  const names = positionals.length > 0 ? positionals : Object.keys(WORKLOADS);
  return { names, seed: values.seed ?? "1", runs: count("runs", "5"), scale: count("scale", "1"), json: values.json };
}

// Time and memory may grow as fast as a diff does; the page must stay as light and smooth.
function targets(name, floorMs, scale) {
  const { paint, limits = {} } = WORKLOADS[name];
  const growth = name.startsWith("diff") ? scale : 1;
  return {
    paintMs: paint * floorMs * growth,
    transferBytes: limits.transferBytes && limits.transferBytes * growth,
    pssBytes: limits.pssBytes && limits.pssBytes * growth,
    longTaskMs: 100,
    worstFrameMs: 50,
    jumpMs: limits.keyMs,
    searchMs: limits.keyMs && limits.keyMs * growth,
  };
}

function judge(name, { median, runs }, floorMs, scale) {
  const limits = targets(name, floorMs, scale);
  const row = {};
  const missed = runs.every((run) => run.status === "ok") ? [] : ["a run failed"];
  for (const [metric, { title, unit, per }] of Object.entries(COLUMNS)) {
    const [value, limit] = [median[metric], limits[metric]];
    row[title] =
      typeof value === "number"
        ? `${Math.round(value / per)}${limit ? ` / ${Math.round(limit / per)}` : ""} ${unit}`
        : value.replace(/^ok$/, "-");
    if (metric === "paintMs") row["× floor"] = `${(value / floorMs).toFixed(2)} / ${(limit / floorMs).toFixed(1)}`;
    if (limit && !(value <= limit)) missed.push(title);
  }
  return { workload: name, ...row, result: missed.length > 0 ? `MISS: ${missed.join(", ")}` : "pass" };
}

function printTable(rows) {
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
  const widths = lines[0].map((_, i) => Math.max(...lines.map((cells) => cells[i].length)));
  for (const cells of lines)
    console.log(
      cells
        .map((cell, i) => cell.padEnd(widths[i]))
        .join("  ")
        .trimEnd(),
    );
}

let options;
try {
  options = readOptions();
} catch (error) {
  refuse(error.message);
}
const { names, seed, runs, scale, json } = options;
const dir = fs.mkdtempSync(path.join(os.tmpdir(), "plannotator-bench-"));
process.on("exit", () => fs.rmSync(dir, { recursive: true, force: true }));

console.error("Making the workloads…");
const floor = path.join(dir, "floor");
execFileSync("go", ["build", "-o", floor, "./tests/bench/floor"], {
  cwd: root,
  env: { ...process.env, CGO_ENABLED: "0" },
});
const jobs = { floor: { command: [floor, "markerfloor"], cwd: dir, marker: "markerfloor" } };
for (const name of names) {
  const workload = await makeWorkload(name, dir, seed, scale);
  jobs[name] = { ...workload, command: [path.join(root, "bin/plannotator"), ...workload.args] };
  if (!WORKLOADS[name].limits?.keyMs) jobs[name].interact = undefined;
}

const browser = await launch();
console.error("Measuring…");
const results = await measureAll(browser, jobs, runs);
for (const name of Object.keys(jobs)) {
  for (const run of results[name].runs.filter(({ status }) => status !== "ok")) {
    console.error(`  ${name}: ${run.status} at stage "${run.stage ?? "set-up"}" ${run.error ?? ""}`);
  }
}
const floorMs = results.floor.median.paintMs;
const rows = names.map((name) => judge(name, results[name], floorMs, scale));
console.log(
  `\nFloor ${Math.round(floorMs)} ms. Medians of ${runs} runs, as figure / target. Seed ${seed}, scale ${scale}.`,
);
console.log(
  `Chromium ${browser.version()}, ${os.availableParallelism()} cores of ${os.cpus()[0].model}, load ${os.loadavg()[0].toFixed(1)}.\n`,
);
printTable(rows);
if (json) fs.writeFileSync(json, JSON.stringify(results, null, 2));
await browser.close();
process.exitCode = rows.every((row) => row.result === "pass") ? 0 : 1;
