// Runs the built Inbox in a sandbox, and calls it as an agent, as a host plugin and as the person's window.
import fs from "node:fs";
import path from "node:path";

export const QUESTION = `:::question
Which cache?
- [ ] Memory — fast
- [ ] Disk — lasts
Recommended: Memory
:::`;

export class Inbox {
  /** sandbox is a Sandbox of ../browser/harness.mjs. */
  constructor(sandbox) {
    this.sandbox = sandbox;
  }

  get registry() {
    return JSON.parse(fs.readFileSync(path.join(this.sandbox.data, "inbox/inbox.json"), "utf8"));
  }

  /** Starts it, or finds it running, and learns the owner's secret as the person does. */
  async start(options) {
    const run = this.sandbox.spawn(["inbox", "--no-open"], options);
    this.run = run;
    [this.link, this.url, this.key] = await new Promise((resolve, reject) => {
      run.child.stderr.on("data", () => {
        const found = /(http:\S+\/)#key=(\w+)(?=\n)/.exec(run.stderr);
        if (found) resolve(found);
      });
      run.done.then(({ code, stderr }) => reject(new Error(`exit ${code}: ${stderr}`)));
    });
    this.token = this.registry.token;
    return this;
  }

  async #request(route, body, headers) {
    const response = await fetch(this.url.replace("localhost", "127.0.0.1") + route, {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body),
      headers: { "Content-Type": "application/json", Accept: "application/json, text/event-stream", ...headers },
    });
    return { ...(await response.json()), http: response.status };
  }

  /** A tool's structured result, or else { error } with its text. */
  async tool(name, args) {
    const signed =
      name === "resolve_message" ? args : { project_path: this.sandbox.dir, agent_session: "one", ...args };
    const { result } = await this.#request("mcp", {
      jsonrpc: "2.0",
      id: 1,
      method: "tools/call",
      params: { name, arguments: signed },
    });
    return result.isError ? { error: result.content[0].text } : result.structuredContent;
  }

  send(body, args) {
    return this.tool("send_message", { body, agent_host: "claude-code", ...args });
  }

  window(route, body, key = this.key) {
    return this.#request(`api/inbox/${route}`, body, { Authorization: `Bearer ${key}` });
  }

  bridge(route, body) {
    return this.window(`bridge/${route}`, { session: "one", host: "claude-code", ...body }, this.token);
  }

  reply(messageId, words, more) {
    return this.window(`messages/${messageId}/reply`, { idempotency_key: crypto.randomUUID(), words, ...more });
  }
}
