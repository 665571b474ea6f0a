// Starts the command that is measured, and keeps track of the processes that it starts.
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const LOOPBACK_URL = /http:\/\/(?:localhost|127\.0\.0\.1|\[::1\]):\d+[^\s"']*(?=[\s"'])/;

export const now = () => performance.timeOrigin + performance.now();

function read(file) {
  try {
    return fs.readFileSync(file, "utf8");
  } catch {
    return ""; // not written yet, or the process has gone
  }
}

// The command and every descendant seen so far, so a daemon that detaches is still counted and stopped.
export class ProcessTree {
  #started = new Map(); // pid -> start time, which guards against pid reuse
  static #startTime = (pid) => read(`/proc/${pid}/stat`).split(") ").pop().split(" ")[19];
  add(pid) {
    if (!this.#started.has(pid)) this.#started.set(pid, ProcessTree.#startTime(pid));
  }
  pids() {
    const alive = [];
    for (const [pid, started] of this.#started) {
      if (!started || ProcessTree.#startTime(pid) !== started) continue;
      alive.push(pid);
      try {
        for (const task of fs.readdirSync(`/proc/${pid}/task`)) {
          for (const child of read(`/proc/${pid}/task/${task}/children`).match(/\d+/g) ?? []) this.add(Number(child));
        }
      } catch {} // it exited meanwhile
    }
    return alive;
  }
  pssBytes() {
    return this.pids().reduce(
      (sum, pid) => sum + 1024 * (read(`/proc/${pid}/smaps_rollup`).match(/^Pss:\s+(\d+)/m)?.[1] ?? 0),
      0,
    );
  }
  kill() {
    for (const pid of this.pids()) {
      try {
        process.kill(pid, "SIGKILL");
      } catch {}
    }
  }
}

// Gives the command an empty home and a stand-in for the browser that records the URL.
export function environment(scratch) {
  const [home, bin] = ["home", "bin"].map((name) => path.join(scratch, name));
  const opener = path.join(bin, "xdg-open");
  fs.mkdirSync(home);
  fs.mkdirSync(bin);
  fs.writeFileSync(opener, '#!/bin/sh\necho "$1" >> "$HOME/opened"\n', { mode: 0o755 });
  // The user's own settings and data stay out of it, but for the choice of port.
  const kept = Object.entries(process.env).filter(([name]) => !/^(XDG_|SSH_|PLANNOTATOR_(?!PORT$))/.test(name));
  return {
    ...Object.fromEntries(kept),
    HOME: home,
    PATH: `${bin}:${process.env.PATH}`,
    BROWSER: opener,
    PLANNOTATOR_BROWSER: opener,
  };
}

export function start({ command, cwd, input, variables }, env, tree) {
  const opened = path.join(env.HOME, "opened");
  fs.rmSync(opened, { force: true });
  const stdin = input ? fs.openSync(input) : "ignore";
  const tool = { output: "", spawnedAt: now() };
  const child = spawn(command[0], command.slice(1), {
    cwd,
    env: { ...env, ...variables },
    stdio: [stdin, "pipe", "pipe"],
  });
  if (input) fs.closeSync(stdin);
  if (child.pid) tree.add(child.pid);
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (data) => {
      tool.output += data;
    });
  child.on("error", (error) => {
    tool.failure = error.message;
  });
  tool.exited = new Promise((resolve) => child.on("exit", resolve));
  child.on("exit", (code) => {
    if (code) tool.failure = `exit status ${code}: ${tool.output.slice(-300)}`;
  });
  tool.url = () => (read(opened).match(LOOPBACK_URL) ?? tool.output.match(LOOPBACK_URL))?.[0];
  return tool;
}
