import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { binary } from "../browser/harness.mjs";
import { withInbox } from "./fixture.mjs";
import { QUESTION } from "./inbox.mjs";

async function connect(t, transport) {
  const client = new Client({ name: "test-client", version: "1" });
  await client.connect(transport);
  t.after(() => client.close());
  const call = async (name, args, options) =>
    (await client.callTool({ name, arguments: args }, undefined, options)).structuredContent;
  return { client, call };
}

const stdio = (sandbox) =>
  new StdioClientTransport({ command: binary, args: ["inbox", "mcp"], cwd: sandbox.dir, env: sandbox.env });

withInbox("the stdio server starts the Inbox, and a question is asked and answered", async (inbox, sandbox, t) => {
  const { client, call } = await connect(t, stdio(sandbox));
  assert.deepEqual(client.getServerVersion(), { name: "plannotator-inbox", version: "1.0.0" });
  const { tools } = await client.listTools();
  assert.deepEqual(tools.map(({ name }) => name).sort(), [
    "list_decisions",
    "read_thread",
    "record_decision",
    "resolve_message",
    "send_message",
    "wait_for_reply",
  ]);
  for (const text of [client.getInstructions(), ...tools.map((tool) => tool.description)])
    assert.ok(text.length <= 2048);

  const sent = await call("send_message", {
    body: `Hello.\n\n${QUESTION.replace(/:::$/, "Decision: when answered\n:::")}`,
  });
  assert.deepEqual(sent.questions, [{ key: "q-b4f8c0c0", kind: "single", prompt: "Which cache?" }]);
  assert.equal(sent.project.root, sandbox.dir);
  assert.deepEqual(sandbox.opened(), []);
  await inbox.start();
  assert.ok(!JSON.stringify(sent).includes(inbox.key));

  const waiting = call("wait_for_reply", {});
  assert.equal((await call("read_thread", {})).threads[0].section, "waiting", "a wait holds up no other call");
  const answer = { v: 1, key: "q-b4f8c0c0", kind: "single", prompt: "Which cache?", selected: ["Memory"] };
  await inbox.reply(sent.message_id, "Cap it.", { questions: [{ key: answer.key, revision: 0, answer }] });
  const { reply, cursor, questions } = await waiting;
  assert.equal(
    reply.body,
    "Answered 1 question.\n\nCap it.\n\n## Answers to your questions\n\n1 of 1 question answered.\n\n" +
      "### Q1. Which cache? (line 4)\nAnswer: Memory (your recommendation)",
  );
  assert.equal(questions[0].state, "sent");
  assert.equal((await call("list_decisions", {})).decisions[0].text, "Memory.");
  assert.equal((await call("wait_for_reply", { cursor, timeout_seconds: 1 })).status, "waiting");
  await call("resolve_message", { message_id: sent.message_id });
  assert.equal((await call("wait_for_reply", { thread_id: sent.thread_id, cursor })).status, "resolved");
});

withInbox("a wait outlives a crash of the Inbox, and a cancelled one takes no reply", async (inbox, sandbox, t) => {
  await inbox.start();
  const { call } = await connect(t, stdio(sandbox));
  const sent = await call("send_message", { body: "First", agent_session: "one" });
  await assert.rejects(call("wait_for_reply", { agent_session: "one" }, { timeout: 300 }));
  await call("list_decisions", {});
  await inbox.reply(sent.message_id, "Unread");
  const [pending] = (await inbox.bridge("poll")).commands;
  assert.equal(pending.body, "Unread");

  await call("send_message", { body: "Second", reply_to: pending.id, agent_session: "one" });
  const waiting = call("wait_for_reply", { agent_session: "one" });
  await call("list_decisions", {});
  await inbox.run.kill();
  await inbox.start();
  await inbox.reply(sent.message_id, "After the crash");
  assert.equal((await waiting).reply.body, "After the crash");
});

withInbox("Streamable HTTP refuses bad calls with a code", async (inbox, sandbox, t) => {
  await inbox.start();
  const { client, call } = await connect(t, new StreamableHTTPClientTransport(new URL("mcp", inbox.url)));
  const project_path = sandbox.dir;
  assert.equal(
    (await call("record_decision", { text: "Use Go.", project_path, idempotency_key: "k" })).replayed,
    false,
  );
  for (const [name, args, code] of [
    ["send_message", { body: " ", project_path }, "validation_error"],
    ["send_message", { body: "x" }, "validation_error"],
    ["send_message", { body: "x", project_path: "shop" }, "validation_error"],
    ["send_message", { body: "x", project_path, colour: "red" }, "validation_error"],
    ["send_message", { body: "x", project_path, thread: "a\u202eb" }, "validation_error"],
    ["send_message", { body: "x", reply_to: "msg_0" }, "message_not_found"],
    ["read_thread", { thread_id: "msg_0" }, "thread_not_found"],
    ["read_thread", { project_path, asked_by: "me" }, "validation_error"],
    ["wait_for_reply", {}, "validation_error"],
    ["wait_for_reply", { agent_session: "s", timeout_seconds: 51 }, "validation_error"],
    ["record_decision", { text: "Use C.", project_path, idempotency_key: "k" }, "idempotency_key_reused"],
  ]) {
    const result = await client.callTool({ name, arguments: args });
    assert.ok(result.isError && result.content[0].text.startsWith(`${code}: `), JSON.stringify([args, result]));
  }
});

// The suite's other scenarios need its own sample tools, resources and prompts, or a server with sessions,
// and dns-rebinding-protection expects a local page to be let in, which /mcp refuses.
withInbox("the conformance scenarios that apply pass", async (inbox, sandbox) => {
  await inbox.start();
  const suite = path.join(import.meta.dirname, "node_modules/@modelcontextprotocol/conformance/dist/index.js");
  for (const scenario of ["server-initialize", "ping", "tools-list", "logging-set-level"]) {
    const args = [
      "--import",
      path.join(import.meta.dirname, "node20.mjs"),
      suite,
      "server",
      "--url",
      `${inbox.url}mcp`,
      "--scenario",
      scenario,
    ];
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: sandbox.root, env: sandbox.env });
    assert.match(stdout, /Passed: (\d+)\/\1, 0 failed/, scenario);
  }
});
