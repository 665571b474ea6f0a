// The page's policy forbids remote pictures, so one that was asked for is shown in a frame whose own allows it.

/** Wires the button that stands for a remote picture. */
export function loadOnClick(button: HTMLElement): void {
  const holder = button.parentElement;
  const wanted = holder?.querySelector("img");
  if (!holder || !wanted) return;
  button.onclick = async (event) => {
    event.preventDefault(); // The picture may be inside a link.
    event.stopPropagation();
    if (holder.querySelector("iframe")) return;
    button.textContent = "Loading…";
    const frame = document.createElement("iframe");
    try {
      await show(frame, wanted, button.dataset.image ?? "");
      holder.className = "image drawn";
      button.remove();
    } catch {
      frame.remove();
      button.textContent = "Could not load; try again";
    }
  };
}

async function show(frame: HTMLIFrameElement, wanted: HTMLImageElement, address: string): Promise<void> {
  frame.dataset.chrome = "";
  frame.title = wanted.alt;
  frame.tabIndex = -1;
  frame.src = new URL("picture.html", import.meta.url).href;
  await new Promise((loaded) => {
    frame.onload = loaded;
    wanted.after(frame);
  });
  const inside = frame.contentDocument;
  if (!inside) throw new Error("The frame did not load.");
  const picture = inside.body.appendChild(inside.createElement("img"));
  picture.alt = wanted.alt;
  picture.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%";
  await new Promise((loaded, failed) => {
    picture.onload = loaded;
    picture.onerror = failed;
    picture.src = address;
  });

  const ratio = picture.naturalWidth / picture.naturalHeight || 2;
  const width = wanted.getAttribute("width") ?? "";
  const pixels = Number.parseFloat(width) || Number(wanted.getAttribute("height")) * ratio || picture.naturalWidth;
  frame.style.width = width.endsWith("%") ? width : `${pixels || 300}px`;
  frame.style.aspectRatio = `${ratio}`;
}
