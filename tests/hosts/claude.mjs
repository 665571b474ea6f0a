// Runs the real Claude Code in plan mode, over its stream-json protocol, against the scripted model.
import { spawn } from "node:child_process";
import { once } from "node:events";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { startModel } from "./model.mjs";

const client = path.join(import.meta.dirname, "node_modules/.bin/claude");
const madeUpKey = "not-a-real-key-only-for-the-scripted-model";

/** Starts a session in the sandbox's home and project, with `hook` as its ExitPlanMode hook. */
export async function startClaude(sandbox, hook) {
  if (Object.keys(os.networkInterfaces()).join() !== "lo") {
    throw new Error("Claude Code may only run in a loopback-only network namespace: use ./task test:hosts.");
  }
  const hooks = { PermissionRequest: [{ matcher: "ExitPlanMode", hooks: [{ type: "command", command: hook }] }] };
  sandbox.write("../.claude/settings.json", JSON.stringify({ hooks }));

  const model = await startModel();
  const flags = "-p --verbose --permission-mode plan --permission-prompt-tool stdio --include-hook-events";
  const child = spawn(client, `${flags} --input-format stream-json --output-format stream-json`.split(" "), {
    cwd: sandbox.dir,
    stdio: ["pipe", "pipe", "inherit"],
    env: {
      ...sandbox.env,
      TMPDIR: sandbox.root,
      ANTHROPIC_BASE_URL: model.url,
      ANTHROPIC_API_KEY: madeUpKey,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    },
  });
  const exited = once(child, "exit");
  const events = [];
  readline.createInterface(child.stdout).on("line", (line) => events.push(JSON.parse(line)));
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  send({ type: "user", message: { role: "user", content: "Plan a cache." } });

  return {
    model,
    events,

    /** Plays the model: answers `turn` by writing the plan file, then asks to leave plan mode. */
    async propose(turn, plan) {
      const [file] = JSON.stringify(turn.request).match(/\/[\w./-]+\/plans\/[\w-]+\.md/);
      turn.useTool("Write", { file_path: file, content: plan });
      (await model.nextTurn()).useTool("ExitPlanMode", {});
    },

    /** The client's own permission prompts that are neither answered nor withdrawn. */
    prompts() {
      const closed = events.filter(({ type }) => type === "control_cancel_request").map((event) => event.request_id);
      return events.filter((event) => event.type === "control_request" && !closed.includes(event.request_id));
    },

    answerPrompt({ request_id }, response) {
      send({ type: "control_response", response: { subtype: "success", request_id, response } });
    },

    async stop() {
      child.kill();
      await exited;
      model.close();
    },
  };
}
