// Turns a workload into its second round: 500 comments were sent, and the agent edited a fifth of their lines.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const COMMENTS = 500;

/** Picks `count` items, evenly spread. A short list repeats. */
const spread = (items, count) => Array.from({ length: count }, (_, i) => items[Math.floor((i * items.length) / count)]);
const edited = (line) => line.replace(/[a-z]{4,}(?=\W*$)/, "revised");

function planRound(root) {
  const file = path.join(root, "hook.json");
  const before = fs.readFileSync(file, "utf8");
  const event = JSON.parse(before);
  const lines = event.tool_input.plan.split("\n");
  const picked = spread(
    [...lines.keys()].filter((n) => lines[n].startsWith("- ")),
    COMMENTS,
  );
  const annotations = picked.map((n) => ({ type: "COMMENT", originalText: lines[n].slice(2) }));
  for (const n of new Set(picked.filter((_, i) => i % 5 === 0))) lines[n] = edited(lines[n]);
  event.tool_input.plan = lines.join("\n");
  return { annotations, files: [{ file, before, after: JSON.stringify(event) }] };
}

function diffRound(root) {
  const names = execFileSync("git", ["diff", "--name-only"], { cwd: root, encoding: "utf8" }).trim().split("\n");
  const texts = new Map(names.map((name) => [name, fs.readFileSync(path.join(root, name), "utf8")]));
  // The seventh line of every block of 40 is among the changed ones.
  const places = names.flatMap((name) =>
    [...texts.get(name).split("\n").keys()].filter((n) => n % 40 === 7).map((n) => [name, n]),
  );
  const picked = spread(places, COMMENTS);
  const revised = new Map();
  for (const [name, n] of picked.filter((_, i) => i % 5 === 0)) {
    if (!revised.has(name)) revised.set(name, texts.get(name).split("\n"));
    revised.get(name)[n] += " /* revised */";
  }
  // Round two opens on what changed, so the marker's line changes too.
  revised.get(names[0])[0] += " again";
  return {
    annotations: picked.map(([filePath, n]) => ({ filePath, lineStart: n + 1, lineEnd: n + 1 })),
    files: [...revised].map(([name, lines]) => ({
      file: path.join(root, name),
      before: texts.get(name),
      after: lines.join("\n"),
    })),
  };
}

async function post(tool, route, body) {
  const response = await fetch(`${tool.url()}/api/${route}`, { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`round one, ${route}: ${await response.text()}`);
}

export function secondRound(workload) {
  const make = (root, marker, scale) => {
    const job = workload.make(root, marker, scale);
    const { annotations, files } = job.input ? planRound(root) : diffRound(root);
    const setUp = async (start) => {
      for (const { file, before } of files) fs.writeFileSync(file, before);
      const tool = start();
      while (!tool.url() && !tool.failure) await sleep(5);
      const text = "Say why this is needed, and what happens if it fails.";
      await post(tool, "external-annotations", {
        annotations: annotations.map((each) => ({ ...each, source: "bench", text })),
      });
      await post(tool, "feedback");
      await tool.exited;
      for (const { file, after } of files) fs.writeFileSync(file, after);
      await sleep(1000); // the gateway stays, as it does for a waiting tab, and falls idle
    };
    return { ...job, setUp };
  };
  return { ...workload, limits: { ...workload.limits, keyMs: undefined }, make };
}
