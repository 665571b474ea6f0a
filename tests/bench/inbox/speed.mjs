// How a large Inbox starts, paints, searches and wakes an agent.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { binary, repository } from "../../browser/harness.mjs";
import { Inbox } from "../../inbox/inbox.mjs";
import { launch, measure } from "../measure.mjs";
import { fill } from "./fill.mjs";

const MARKER = "markerinbox";
const QUERIES = [
  "cache",
  "e",
  "zebra",
  "notation",
  "retry timeout zebra",
  '"the payment queue"',
  "tests session interest",
];

async function medianOf(runs, sample) {
  const samples = [];
  while (samples.length < runs) samples.push(await sample());
  return samples.sort((a, b) => a - b)[runs >> 1];
}

async function timed(run) {
  const started = performance.now();
  await run();
  return performance.now() - started;
}

export async function speed(sandbox, { messages, runs }) {
  fill(sandbox.data, messages, MARKER);
  const inbox = new Inbox(sandbox);
  const startMs = await medianOf(runs, async () => {
    await inbox.run?.kill();
    return timed(async () => (await inbox.start()).window("threads?limit=25"));
  });
  let searchMs = 0;
  for (const q of QUERIES) {
    searchMs = Math.max(
      searchMs,
      await medianOf(runs, () => timed(() => inbox.window(`search?${new URLSearchParams({ q })}`))),
    );
  }
  const wakeMs = await medianOf(4 * runs, async () => {
    const { message_id } = await inbox.send("Ready?");
    const waiting = inbox.tool("wait_for_reply", { message_id });
    await sleep(30);
    return timed(() => Promise.all([waiting, inbox.reply(message_id, "Go")]));
  });

  const floor = path.join(sandbox.root, "floor");
  execFileSync("go", ["build", "-o", floor, "./tests/bench/floor"], {
    cwd: repository,
    env: { ...process.env, CGO_ENABLED: "0" },
  });
  const browser = await launch();
  const paintMs = async (command) =>
    (await measure(browser, { command, cwd: sandbox.dir, marker: MARKER }, runs)).median.paintMs;
  const floorMs = await paintMs([floor, MARKER]);
  // The plain URL is printed first, and only the opened one has the secret.
  const listMs = await paintMs([
    "sh",
    "-c",
    'PLANNOTATOR_DATA_DIR="$1" exec "$0" inbox 2>/dev/null',
    binary,
    sandbox.data,
  ]);
  await browser.close();
  const peakMB = /VmHWM:\s+(\d+)/.exec(fs.readFileSync(`/proc/${inbox.run.child.pid}/status`, "utf8"))[1] * 1.024e-3;
  return [
    ["cold start to the first list", startMs, 1000, "ms"],
    ["peak memory", peakMB, 200, "MB"],
    [`list painted (3 × a floor of ${Math.round(floorMs)} ms)`, listMs, 3 * floorMs, "ms"],
    [`slowest of ${QUERIES.length} searches`, searchMs, 50, "ms"],
    ["Send to wait_for_reply", wakeMs, 20, "ms"],
  ];
}
