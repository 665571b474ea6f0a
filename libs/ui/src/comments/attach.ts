// Pasted and dropped images.
import { toast, toastError } from "../design/toast";
import { ApiError, call } from "../session/api";
import { changeComment, findComment, startComment } from "./store";
import type { Image } from "./types";

/** Comments that wait for an image. Their editors stay open even while they are empty. */
export const attaching = new Set<string>();

/** Lets the reviewer draw on each image and name it, then attaches it to this comment or to a new global one. */
export async function attachImages(files: File[], id?: string): Promise<void> {
  if (id) attaching.add(id);
  try {
    const { editImage } = await import("../images/editor");
    for (const file of files) {
      const edited = await editImage(file, file.name.replace(/\.\w+$/, "") || "image");
      if (!edited) continue;
      const image: Image = { name: edited.name, path: await upload(edited.blob) };
      const comment = findComment(id);
      if (comment) changeComment(comment.id, { images: [...(comment.images ?? []), image] });
      else id = startComment({ kind: "comment", images: [image] });
    }
  } catch (error) {
    toastError(error);
  } finally {
    attaching.delete(id ?? "");
  }
}

async function upload(image: Blob): Promise<string> {
  for (;;) {
    try {
      return (await call<{ path: string }>("POST", "images", image)).path;
    } catch (error) {
      if (!(error instanceof ApiError && error.unreachable)) throw error;
      toast("The image is attached as soon as Plannotator is back. Keep this tab open.");
      await new Promise((resume) => setTimeout(resume, 2000));
    }
  }
}

export function watchForImages(): void {
  const take = (event: Event, transfer: DataTransfer | null) => {
    const files = [...(transfer?.files ?? [])];
    const images = files.filter((file) => file.type.startsWith("image/"));
    // A dropped file would replace the page. Text copied from an office program comes with a picture of itself.
    if (event.type === "drop" && files.length > 0) event.preventDefault();
    if (event.type === "drop" && files.length > images.length) toastError("Only images can be attached.");
    if (images.length === 0 || (event.type === "paste" && transfer?.types.includes("text/rtf"))) return;
    event.preventDefault();
    const editor = event.target instanceof Element ? event.target.closest<HTMLElement>("[data-editing]") : null;
    attachImages(images, editor?.dataset.editing);
  };
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}
