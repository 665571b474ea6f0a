import { useSignal } from "@preact/signals";
import { copyAndSay } from "../design/toast";
import { settings } from "./preferences";

/** The exact command or setting for each MCP client. */
export function Connect() {
  const chosen = useSignal(0);
  const { clients = [], mcpUrl } = settings.value ?? {};
  const client = clients[chosen.value];
  if (!client) return null;
  return (
    <div class="connect">
      <div class="clients">
        {clients.map(({ name }, index) => (
          <button
            key={name}
            type="button"
            class="button small"
            aria-pressed={index === chosen.value}
            onClick={() => (chosen.value = index)}
          >
            {name}
          </button>
        ))}
      </div>
      <p>{client.how}</p>
      <pre>{client.text}</pre>
      <div class="row">
        <button type="button" class="button primary" onClick={() => copyAndSay(client.text, "Text")}>
          Copy
        </button>
        {client.link && (
          <a class="button" href={client.link}>
            Add to {client.name}
          </a>
        )}
      </div>
      <p class="soft">
        The Inbox also answers Streamable HTTP at <code>{mcpUrl}</code>, but that port can change.
      </p>
    </div>
  );
}

export function FirstRun() {
  return (
    <main class="page scrolls">
      <h1>Connect an agent</h1>
      <p>Agents leave questions and files here, and go on working. You answer when you can.</p>
      <Connect />
    </main>
  );
}
