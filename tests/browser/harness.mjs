// Gives each test the built launcher with a home, a data directory and a project of its own.
import { spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test as base, expect } from "@playwright/test";

export { expect };
export const repository = path.join(import.meta.dirname, "../..");
export const binary = path.join(repository, "bin/plannotator");
export const caseFile = (name) => fs.readFileSync(path.join(repository, "tests/cases", name), "utf8");

export class Sandbox {
  root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "plannotator-")));
  data = path.join(this.root, "data");
  dir = path.join(this.root, "shop");
  #children = [];

  constructor() {
    const opener = this.write("../opener", `#!/bin/sh\necho "$1" >> '${this.root}/opened'\n`);
    fs.chmodSync(opener, 0o755);
    fs.mkdirSync(this.dir, { recursive: true });
    this.env = {
      PATH: process.env.PATH,
      HOME: this.root,
      GIT_CONFIG_NOSYSTEM: "1",
      PLANNOTATOR_DATA_DIR: this.data,
      PLANNOTATOR_PORT: "0",
      PLANNOTATOR_BROWSER: opener,
    };
  }

  /** Writes a file in the project and returns its path. */
  write(name, content) {
    const file = path.join(this.dir, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
    return file;
  }

  /** The URLs that were handed to the browser command. */
  opened() {
    const log = path.join(this.root, "opened");
    return fs.existsSync(log) ? fs.readFileSync(log, "utf8").trim().split("\n") : [];
  }

  /** Starts a command. `done` resolves to its { code, stdout, stderr }. */
  spawn(args, { stdin = "", env = {}, cwd = this.dir, program = binary } = {}) {
    const child = spawn(program, args, { cwd, env: { ...this.env, ...env } });
    this.#children.push(child);
    const run = { child, stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (data) => {
        run[stream] += data;
      });
    }
    child.stdin.on("error", () => {}).end(stdin);
    run.done = new Promise((resolve) =>
      child.on("close", (code) => resolve({ code, stdout: run.stdout, stderr: run.stderr })),
    );
    run.kill = (signal = "SIGKILL") => child.kill(signal) && run.done;
    return run;
  }

  /** Starts a review and resolves once it has its `url`. `api(route, body, method)` calls it as an outside program. */
  async start(args, options) {
    const run = this.spawn(args, options);
    run.url = await new Promise((resolve, reject) => {
      run.child.stderr.on("data", () => {
        const url = /(http:\S+\/s\/\w+)\n/.exec(run.stderr)?.[1];
        if (url) resolve(url);
      });
      run.done.then(({ code, stderr }) => reject(new Error(`exit ${code} before any URL: ${stderr}`)));
    });
    run.api = async (route, body, method = body ? "POST" : "GET") =>
      (await fetch(`${run.url}/api/${route}`, { method, body: JSON.stringify(body) })).json();
    return run;
  }

  /** Starts the plan hook as Claude Code does. `answer()` resolves to the hook's decision. */
  async plan(text, { session = "session-1", ...options } = {}) {
    const event = {
      session_id: session,
      hook_event_name: "PermissionRequest",
      permission_mode: "plan",
      tool_name: "ExitPlanMode",
      tool_input: { plan: text },
    };
    const run = await this.start([], { ...options, stdin: JSON.stringify(event) });
    run.answer = async () => JSON.parse((await run.done).stdout).hookSpecificOutput.decision;
    return run;
  }

  gatewayPid() {
    return JSON.parse(fs.readFileSync(path.join(this.data, "gateway/gateway.json"), "utf8")).pid;
  }

  /** The gateway exits once its data directory is gone, and resumed sessions once their tabs are. */
  close() {
    for (const child of this.#children) child.kill("SIGKILL");
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  sandbox: async ({}, use) => {
    const sandbox = new Sandbox();
    await use(sandbox);
    sandbox.close();
  },
  page: async ({ page, sandbox: _closedAfterThePage }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    await use(page);
    await page.close();
    expect(errors).toEqual([]);
  },
});

/** Opens a review and waits until it can be decided. */
export async function open(page, run) {
  await page.goto(run.url);
  await ready(page);
}

/** Opens markdown as a file to annotate. */
export async function openMarkdown(page, sandbox, markdown) {
  const run = await sandbox.start(["annotate", sandbox.write("document.md", markdown)]);
  await open(page, run);
  return run;
}

export const ready = (page) => expect(button(page, "Close")).toBeEnabled();
export const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });
export const send = (page) => button(page, /^Send (feedback|answers)/).click();

/** The screen positions of the two ends of the nth occurrence of text within one text node of the document. */
async function endsOf(page, text, nth) {
  const find = ([text, nth]) => {
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    let left = nth;
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (!node.parentElement.closest("[data-b]") || node.parentElement.closest("[data-chrome]")) continue;
      for (let at = node.data.indexOf(text); at >= 0; at = node.data.indexOf(text, at + 1)) {
        if (left-- > 0) continue;
        const range = new Range();
        range.setStart(node, at);
        range.setEnd(node, at + text.length);
        const { top } = range.getBoundingClientRect();
        if (top < 160 || top > innerHeight - 160) scrollBy(0, top - innerHeight / 2);
        const boxes = [...range.getClientRects()];
        const [first, last] = [boxes[0], boxes.at(-1)];
        return [
          [first.left + 1, first.top + first.height / 2],
          [last.right - 1, last.top + last.height / 2],
        ];
      }
    }
  };
  // Text that has just scrolled into view may still move.
  for (let last, now; ; last = now) {
    now = JSON.stringify(await (await page.waitForFunction(find, [text, nth])).jsonValue());
    if (now === last) return JSON.parse(now);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }
}

/** Drags the mouse over text, or from its start to the end of `to`. */
export async function select(page, text, { nth = 0, to } = {}) {
  if (to) await endsOf(page, to, 0);
  const [start, ownEnd] = await endsOf(page, text, nth);
  const end = to ? (await endsOf(page, to, 0))[1] : ownEnd;
  await page.mouse.move(...start);
  await page.mouse.down();
  await page.mouse.move(...end, { steps: 3 });
  await page.mouse.up();
  await expect(page.getByRole("toolbar", { name: "Annotate" })).toBeVisible();
}

/** Selects text, types a comment on it and saves it. */
export async function comment(page, text, words, options) {
  await select(page, text, options);
  await page.keyboard.type(words);
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.locator(".comment-text", { hasText: words })).toBeAttached();
}

/** The texts that the named highlight covers. */
export const highlighted = (page, name = "comment") =>
  page.evaluate((name) => [...(CSS.highlights.get(name) ?? [])].map(String), name);

/** Waits until the server has acknowledged everything that the page queued. */
export const saved = (page) =>
  page.waitForFunction(() => !Object.keys(localStorage).some((key) => key.startsWith("outbox:")));

export const REPLY_HINT =
  "To answer a comment, run `plannotator reply <id> <text>`; the reviewer sees it in the next round.";

/** What a command that succeeded printed, with ID for the comments' random ids. */
export async function printed(run) {
  const { code, stdout, stderr } = await run.done;
  expect(code, stderr).toBe(0);
  return stdout.replace(/(?<=Comment id: `)\w{6}/g, "ID");
}

/** Pastes or drops a black image, 400 pixels wide, on whatever has the focus. */
export async function giveImage(page, gesture) {
  await page.evaluate(async (gesture) => {
    const canvas = new OffscreenCanvas(400, 300);
    canvas.getContext("2d").fillRect(0, 0, 400, 300);
    const transfer = new DataTransfer();
    transfer.items.add(new File([await canvas.convertToBlob()], "shot.png", { type: "image/png" }));
    const init = { bubbles: true, cancelable: true, clipboardData: transfer, dataTransfer: transfer };
    document.activeElement.dispatchEvent(
      gesture === "paste" ? new ClipboardEvent("paste", init) : new DragEvent("drop", init),
    );
  }, gesture);
}
