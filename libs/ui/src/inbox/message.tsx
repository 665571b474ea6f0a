import { computed, useSignal } from "@preact/signals";
import { Check, CheckCheck, FileText } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted } from "../design/words";
import { enhance } from "../prose/enhance";
import { mountCard } from "./card";
import { linkTo, place } from "./place";
import type { File, Message } from "./types";
import { When } from "./when";

export function MessageView({ message, thread }: { message: Message; thread: string }) {
  const { by_person: mine, agent, received_at: received } = message;
  return (
    <article id={message.id} class={mine ? "message mine" : "message"}>
      <header class="row">
        <strong>{mine ? "You" : agent}</strong>
        <When at={message.at} />
        <span class="grow" />
        {mine && (
          <span class={received ? "delivery row done" : "delivery row"}>
            {received ? <CheckCheck /> : <Check />}
            {received ? "Delivered to" : "Saved for"} {agent}
            {received && [", ", <When key="at" at={received} />]}
          </span>
        )}
      </header>
      <Body message={message} />
      {message.files.map((file) => (
        <FileLink key={file.id} file={file} thread={thread} />
      ))}
    </article>
  );
}

function Body({ message }: { message: Message }) {
  const body = useRef<HTMLDivElement>(null);
  const cards = useSignal(message.cards);
  useLayoutEffect(() => {
    cards.value = message.cards;
  }, [message.cards]);
  useLayoutEffect(() => {
    const element = body.current;
    if (!element) return;
    element.innerHTML = message.html;
    const stops = message.cards.map((first, index) => {
      const card = element.querySelector<HTMLElement>(`[data-question="${first.question.key}"]`);
      return (
        card &&
        mountCard(
          card,
          computed(() => cards.value[index] ?? first),
        )
      );
    });
    enhance(element);
    return () => {
      for (const stop of stops) stop?.();
    };
  }, [message.html]);
  return <div ref={body} class="prose" />;
}

function FileLink({ file, thread }: { file: File; thread: string }) {
  const count = file.annotations + file.sent_annotations;
  const version = file.state === "missing" ? "sent" : "current";
  return (
    <a
      class="file row"
      title={file.path}
      href={linkTo({ thread, file: file.id, version })}
      aria-current={place.value.file === file.id}
    >
      <FileText />
      <span class="grow">{file.name}</span>
      {file.state !== "unchanged" && (
        <span class="tag amber">{file.state === "changed" ? "Changed" : "Gone"} since it was sent</span>
      )}
      {count > 0 && <span class="tag accent">{counted(count, "annotation")}</span>}
    </a>
  );
}
