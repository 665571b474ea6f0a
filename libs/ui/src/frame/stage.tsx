// The frame, the bar above it, and what is drawn over it.
import { Hand, MousePointerClick, RotateCw } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { activeId } from "../comments/store";
import { boot } from "../session/boot";
import { firstRoute, moveToSecondPort, onFrameLoad, storedForFrame } from "./connection";
import { marks, numbers } from "./marks";
import type { Box } from "./protocol";
import {
  type Address,
  address,
  databaseDenied,
  enter,
  frame,
  kind,
  layout,
  loaded,
  pointing,
  reload,
  setPointing,
  trouble,
} from "./state";

/** Everything but navigating the review page. The origin that it keeps is its own. */
const SANDBOX = "allow-scripts allow-same-origin allow-forms allow-modals allow-popups allow-downloads";

export function Stage() {
  if (!kind.value) return null;
  const to = address.value;
  return (
    <section class="frame-stage" aria-label="The page under review">
      <h1 class="visually-hidden">{boot.label}</h1>
      <Bar />
      {trouble.value && (
        <p class="frame-trouble" role="alert">
          {trouble.value}
        </p>
      )}
      {databaseDenied.value && (
        <p class="row frame-trouble" role="alert">
          <span class="grow">
            The page uses IndexedDB, which this browser denies to it along with third-party cookies.
          </span>
          <button type="button" class="button small" onClick={moveToSecondPort}>
            Serve it on a second port
          </button>
        </p>
      )}
      <div class="frame-window" tabIndex={-1}>
        {to && <Frame key={to.enter} to={to} />}
        <Overlay />
      </div>
    </section>
  );
}

const keepFrame = (element: HTMLIFrameElement | null) => {
  if (element) frame.element = element;
};

function Frame({ to }: { to: Address }) {
  const start = useMemo(
    () => ({ name: storedForFrame(), src: to.enter + encodeURIComponent(firstRoute(to.start)) }),
    [],
  );
  return <iframe ref={keepFrame} title={boot.label} sandbox={SANDBOX} {...start} onLoad={onFrameLoad} />;
}

function Bar() {
  const mode = (on: boolean, label: string, title: string, Icon: typeof Hand) => (
    <button
      type="button"
      class="button quiet small"
      aria-pressed={pointing.value === on}
      title={title}
      onClick={() => setPointing(on)}
    >
      <Icon />
      {label}
    </button>
  );
  const port = address.value?.secondPort;
  const hint = pointing.value
    ? "Click an element or select text. Shift-click adds more."
    : "Clicks and keys go to the page.";
  return (
    <div class="row frame-bar">
      <span class="frame-modes">
        {mode(true, "Point", "Point at the page to comment (i)", MousePointerClick)}
        {mode(false, "Use", "Use the page (i)", Hand)}
      </span>
      {kind.value === "app" && <RouteField />}
      <span class="grow soft frame-hint">{hint}</span>
      {port ? (
        <span class="tag" title="The page is served on a second port, which your browser must also reach.">
          Port {port}
        </span>
      ) : null}
      <button
        type="button"
        class="button quiet small icon"
        aria-label="Reload the page"
        title="Reload the page"
        onClick={reload}
      >
        <RotateCw />
      </button>
    </div>
  );
}

function RouteField() {
  const go = (event: KeyboardEvent) => {
    const field = event.currentTarget as HTMLInputElement;
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey) return;
    enter(field.value.trim().replace(/^https?:\/\/[^/]*/, ""));
    field.blur();
  };
  const route = loaded.value?.route;
  return (
    <input
      key={route}
      class="field frame-route"
      aria-label="Route"
      spellcheck={false}
      defaultValue={route}
      onKeyDown={go}
    />
  );
}

const placed = ([x, y, width, height]: Box) => ({
  translate: `${x}px ${y}px`,
  width: `${width}px`,
  height: `${height}px`,
});

function Overlay() {
  const { marks: boxes, picked, hover } = layout.value;
  const height = frame.element?.clientHeight ?? 0;
  const isVisible = ([, y, wide, high]: Box) => wide + high > 0 && y + high > 0 && y < height;
  const stacked = new Map<string, number>();
  const pin = (id: string, [x, y]: Box) => {
    // Comments on one spot stand side by side.
    const before = stacked.get(`${x},${y}`) ?? 0;
    stacked.set(`${x},${y}`, before + 1);
    const style = { translate: `${Math.max(2, x - 14) + before * 22}px ${Math.max(2, y - 16)}px` };
    const activate = () => {
      activeId.value = id;
    };
    const number = numbers.value.get(id);
    return (
      <button type="button" class="frame-pin" style={style} aria-label={`Comment ${number}`} onClick={activate}>
        {number}
      </button>
    );
  };
  return (
    <div class={pointing.value ? "frame-overlay" : "frame-overlay using"}>
      {marks.value
        .filter(({ id }) => numbers.value.has(id))
        .flatMap(({ id, style, active, quote }) =>
          (boxes[id] ?? []).filter(isVisible).map((box, i) => (
            <div key={`${id} ${i}`} class="frame-mark" data-style={style} data-active={active || undefined}>
              {!quote && <div class="frame-box" style={placed(box)} />}
              {pin(id, box)}
            </div>
          )),
        )}
      {pointing.value && picked.map((box, i) => <div key={i} class="frame-box picked" style={placed(box)} />)}
      {pointing.value && hover && (
        <div class="frame-box hovered" style={placed(hover.box)}>
          <span class={hover.box[1] + hover.box[3] > height - 24 ? "inside" : ""}>{hover.label}</span>
        </div>
      )}
    </div>
  );
}
