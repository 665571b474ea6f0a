import { type ComponentChild, render } from "preact";

/** The element with this id, which the server's page must have. */
export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** Renders content into a new child of the element with this id, and returns the function that removes it. */
export function mount(id: string, content: ComponentChild): () => void {
  const holder = byId(id).appendChild(document.createElement("div"));
  holder.style.display = "contents";
  render(content, holder);
  return () => {
    render(null, holder);
    holder.remove();
  };
}
