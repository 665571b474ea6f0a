// The source file and line of an element, where a dev build exposes them.
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";

interface Fiber {
  type?: { displayName?: string; name?: string };
  _debugOwner?: Fiber;
  /** Up to React 18. */
  _debugSource?: { fileName: string; lineNumber: number };
  /** Since React 19: where the element was created, in the compiled module. */
  _debugStack?: Error;
}

interface Instrumented extends Element {
  __svelte_meta?: { loc?: { file: string; line: number } };
  __vueParentComponent?: { type?: { __file?: string; __name?: string; name?: string } };
}

export interface Origin {
  source: string;
  component: string;
}

const INSPECTOR_ATTRIBUTES = ["data-v-inspector", "data-insp-path", "data-source-loc"];

export async function originOf(element: Instrumented): Promise<Origin> {
  const key = Object.keys(element).find((name) => name.startsWith("__reactFiber$"));
  const fiber = key ? (Reflect.get(element, key) as Fiber) : undefined;
  const vue = element.__vueParentComponent?.type;
  const svelte = element.__svelte_meta?.loc;
  const astro = element.getAttribute("data-astro-source-file");
  const declared =
    INSPECTOR_ATTRIBUTES.map((name) => element.getAttribute(name)).find(Boolean) ??
    (svelte && `${svelte.file}:${svelte.line}`) ??
    (astro && `${astro}:${element.getAttribute("data-astro-source-loc") ?? ""}`) ??
    vue?.__file;
  if (declared || !fiber) return { source: declared ?? "", component: vue?.name ?? vue?.__name ?? "" };

  // An element of a component library is traced to where the app uses that library.
  for (let at: Fiber | undefined = fiber; at; at = at._debugOwner) {
    const source = await reactSource(at).catch(() => undefined);
    const owner = at._debugOwner?.type;
    if (source && !source.includes("node_modules"))
      return { source, component: owner?.displayName ?? owner?.name ?? "" };
  }
  return { source: "", component: "" };
}

async function reactSource(fiber: Fiber): Promise<string | undefined> {
  if (fiber._debugSource) return `${fiber._debugSource.fileName}:${fiber._debugSource.lineNumber}`;
  // The first frame is React's own jsxDEV, and the second its caller.
  const [, frame] = fiber._debugStack?.stack?.matchAll(/(https?:\/\/\S+?):(\d+):(\d+)\)?$/gm) ?? [];
  const [, url = "", line, column] = frame ?? [];
  if (!url.startsWith(`${location.origin}/`) || url.includes("node_modules")) return undefined;
  const map = await sourceMapOf(url);
  const original = map && originalPositionFor(map, { line: Number(line), column: Number(column) - 1 });
  // Without a map the line is that of compiled code, which would mislead.
  return original?.source ? `${fileOf(original.source)}:${original.line}` : fileOf(url);
}

function fileOf(url: string): string {
  const { protocol, pathname } = new URL(url, location.href);
  const path = decodeURIComponent(pathname);
  return protocol === "file:" ? path : path.replace(/^\/(@fs|\.\/)?/, "");
}

const sourceMaps = new Map<string, Promise<TraceMap | undefined>>();

/** A hot update gives a module a new URL, so a map is never stale. */
function sourceMapOf(url: string): Promise<TraceMap | undefined> {
  const load = async () => {
    const code = await (await fetch(url, { cache: "force-cache" })).text();
    const reference = /^\/\/# sourceMappingURL=(\S+)/.exec(code.slice(code.lastIndexOf("//# sourceMappingURL=")))?.[1];
    return reference ? new TraceMap(await (await fetch(new URL(reference, url))).text(), url) : undefined;
  };
  if (!sourceMaps.has(url)) sourceMaps.set(url, load());
  return sourceMaps.get(url) as Promise<TraceMap | undefined>;
}
