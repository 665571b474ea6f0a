// A stand-in for the Anthropic Messages API, whose turns the test plays one at a time.
import { once } from "node:events";
import http from "node:http";
import { json } from "node:stream/consumers";
import { expect } from "@playwright/test";

export async function startModel() {
  const turns = [];
  const server = http.createServer(async (request, response) => {
    if (request.method !== "POST" || new URL(request.url, "http://model").pathname !== "/v1/messages") {
      return response.writeHead(404).end("{}");
    }
    const turn = new Turn(await json(request), response);
    // A request without tools is the client's own business, such as a title for the session.
    if (turn.request.tools?.length > 0) turns.push(turn);
    else turn.say("ok");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    async nextTurn() {
      await expect
        .poll(() => turns.length, { message: "the client asks the model", timeout: 30_000 })
        .toBeGreaterThan(0);
      return turns.shift();
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** One request to the model, which waits until `say` or `useTool` answers it. */
class Turn {
  #response;

  constructor(request, response) {
    this.request = request;
    this.#response = response;
  }

  /** What the model is told about the tool that it used last. */
  get toolResult() {
    const blocks = this.request.messages.flatMap((message) => message.content);
    const { content, is_error } = blocks.findLast((block) => block.type === "tool_result");
    const text = typeof content === "string" ? content : content.map((block) => block.text).join("\n");
    return { text, isError: is_error === true };
  }

  say(text) {
    this.#stream({ type: "text", text: "" }, { type: "text_delta", text }, "end_turn");
  }

  useTool(name, input) {
    const block = { type: "tool_use", id: `toolu_${crypto.randomUUID()}`, name, input: {} };
    this.#stream(block, { type: "input_json_delta", partial_json: JSON.stringify(input) }, "tool_use");
  }

  #stream(block, delta, stopReason) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const id = `msg_${crypto.randomUUID()}`;
    const events = {
      message_start: {
        message: { id, type: "message", role: "assistant", model: this.request.model, content: [], usage },
      },
      content_block_start: { index: 0, content_block: block },
      content_block_delta: { index: 0, delta },
      content_block_stop: { index: 0 },
      message_delta: { delta: { stop_reason: stopReason }, usage },
      message_stop: {},
    };
    this.#response.writeHead(200, { "Content-Type": "text/event-stream" });
    for (const [type, data] of Object.entries(events)) {
      this.#response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
    }
    this.#response.end();
  }
}
