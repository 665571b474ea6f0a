import { Circle, MoveUpRight, Pencil, Undo2 } from "lucide-preact";
import { render } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { flatten, type Mark, type Tool } from "./marks";
import { Surface } from "./surface";

type Edited = { blob: Blob; name: string };

const tools = [
  { tool: "pen", label: "Pen", Icon: Pencil },
  { tool: "arrow", label: "Arrow", Icon: MoveUpRight },
  { tool: "circle", label: "Circle", Icon: Circle },
] as const;

// These end up in the image, so they do not follow the theme.
const colours = { Red: "#e5342e", Yellow: "#f5b800", Green: "#1fa750", Blue: "#2f6fed" };

/**
 * Lets the person draw on an image and name it. Resolves to undefined if they discard it; an image
 * that was not drawn on comes back as the same Blob. The page's style sheet must import editor.css.
 */
export async function editImage(file: Blob, suggestedName: string): Promise<Edited | undefined> {
  const image = await createImageBitmap(file).catch((cause: unknown) => {
    throw new Error(`“${suggestedName}” cannot be read as an image. Use a PNG, JPEG, GIF or WebP file.`, { cause });
  });
  const host = document.body.appendChild(document.createElement("div"));
  for (const type of ["keydown", "keyup", "keypress", "paste"]) {
    host.addEventListener(type, (event) => event.stopPropagation());
  }
  try {
    return await new Promise((resolve) => {
      render(<Editor file={file} image={image} suggestedName={suggestedName} onDone={resolve} />, host);
    });
  } finally {
    render(null, host);
    host.remove();
    image.close();
  }
}

interface Props {
  file: Blob;
  image: ImageBitmap;
  suggestedName: string;
  onDone(edited: Edited | undefined): void;
}

function Editor({ file, image, suggestedName, onDone }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [tool, setTool] = useState<Tool>("pen");
  const [colour, setColour] = useState(colours.Red);
  const [marks, setMarks] = useState<Mark[]>([]);
  const [name, setName] = useState(suggestedName);
  const [problem, setProblem] = useState("");

  function open() {
    dialog.current?.showModal();
    dialog.current?.querySelector("canvas")?.focus();
  }
  useLayoutEffect(open, []);

  // Every way out closes the dialog, and all but Discard save: Esc must not cost a drawing.
  async function finish() {
    if (dialog.current?.returnValue === "discard") return onDone(undefined);
    try {
      const blob = marks.length > 0 ? await flatten(image, marks, file.type) : file;
      onDone({ blob, name: name.trim() || suggestedName });
    } catch (error) {
      setProblem(`${(error as Error).message} Undo the drawing to attach it as it is.`);
      open();
    }
  }

  const undo = () => setMarks((all) => all.slice(0, -1));

  function onKeyDown(event: KeyboardEvent) {
    const typing = event.target instanceof HTMLInputElement;
    const mod = event.metaKey || event.ctrlKey;
    const numbered = tools[Number(event.key) - 1];
    if (event.isComposing) return;
    if (event.key === "Enter" && (mod || !(event.target instanceof HTMLButtonElement))) dialog.current?.close();
    else if (typing) return;
    else if (mod && !event.shiftKey && event.key.toLowerCase() === "z") undo();
    else if (numbered && !mod && !event.altKey) setTool(numbered.tool);
    else return;
    event.preventDefault();
  }

  // A click on a tool leaves the focus where it is, so that Enter still saves.
  const keepFocus = (event: MouseEvent) => event.preventDefault();

  return (
    <dialog ref={dialog} class="image-editor" aria-label="Draw on the image" onClose={finish} onKeyDown={onKeyDown}>
      <div class="image-tools" role="toolbar" aria-label="Drawing tools" onMouseDown={keepFocus}>
        {tools.map(({ tool: value, label, Icon }, index) => (
          <button
            key={value}
            type="button"
            class="button quiet"
            aria-label={label}
            aria-keyshortcuts={String(index + 1)}
            aria-pressed={tool === value}
            onClick={() => setTool(value)}
          >
            <Icon />
            <span>{label}</span>
            <kbd>{index + 1}</kbd>
          </button>
        ))}
        <span class="grow" />
        {Object.entries(colours).map(([label, value]) => (
          <button
            key={label}
            type="button"
            class="button quiet icon swatch"
            style={{ color: value }}
            aria-label={label}
            aria-pressed={colour === value}
            onClick={() => setColour(value)}
          />
        ))}
        <button
          type="button"
          class="button quiet icon"
          aria-label="Undo"
          title="Undo"
          aria-disabled={marks.length === 0}
          onClick={undo}
        >
          <Undo2 />
        </button>
      </div>
      <div class="image-stage">
        <Surface
          image={image}
          marks={marks}
          tool={tool}
          colour={colour}
          onMark={(mark) => setMarks((all) => [...all, mark])}
        />
      </div>
      {problem && <p role="alert">{problem}</p>}
      <div class="row">
        <input
          class="field grow"
          aria-label="Image name"
          placeholder={suggestedName}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <button type="button" class="button" onClick={() => dialog.current?.close("discard")}>
          Discard
        </button>
        <button type="button" class="button primary" onClick={() => dialog.current?.close()}>
          Save image
        </button>
      </div>
    </dialog>
  );
}
