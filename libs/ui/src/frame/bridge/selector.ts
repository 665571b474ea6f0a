// Selectors that an agent can search the source for, and that find the element again. ">>>" enters a shadow root.

const NAMING_ATTRIBUTES = ["data-testid", "data-test", "data-cy", "name", "aria-label"];

/** Build tools and frameworks make up names such as "css-1x2y3z" or ":r4:", which the next build changes. */
const isStable = (name: string) =>
  /^[a-z][\w-]*$/i.test(name) && !/\d{4}|\d[a-z]+\d|^(css|sc|svelte|jsx|radix)-/i.test(name);

/** Such as "button#buy" or "li.card.sold". */
export function shortName(element: Element): string {
  if (isStable(element.id)) return `${CSS.escape(element.localName)}#${element.id}`;
  return [CSS.escape(element.localName), ...[...element.classList].filter(isStable).slice(0, 2)].join(".");
}

export function parentOf(element: Element): Element | undefined {
  const parent = element.parentNode;
  return parent instanceof ShadowRoot ? parent.host : (element.parentElement ?? undefined);
}

function stepTo(element: Element): string {
  const attribute = NAMING_ATTRIBUTES.find((name) => /^[^"\\\n>]{1,60}$/.test(element.getAttribute(name) ?? ""));
  const step =
    attribute && !isStable(element.id)
      ? `${CSS.escape(element.localName)}[${attribute}="${element.getAttribute(attribute)}"]`
      : shortName(element);
  const siblings = [...(element.parentNode?.children ?? [])].filter((each) => each.localName === element.localName);
  const isAlone = !siblings.some((each) => each !== element && each.matches(step));
  return isAlone ? step : `${step}:nth-of-type(${siblings.indexOf(element) + 1})`;
}

export function selectorOf(element: Element): string {
  const root = element.getRootNode() as Document | ShadowRoot;
  let selector = stepTo(element);
  // A bare tag or position is unique only by chance, so it takes in its parent.
  const isEnough = () => /[#.[]|^(body|html|main|h1)\b/.test(selector) && root.querySelectorAll(selector).length === 1;
  for (let at = element.parentElement; at && !isEnough(); at = at.parentElement)
    selector = `${stepTo(at)} > ${selector}`;
  return root instanceof ShadowRoot ? `${selectorOf(root.host)} >>> ${selector}` : selector;
}

export function select(selector: string): Element[] {
  let found: Element[] = [];
  let roots: ParentNode[] = [document];
  try {
    for (const part of selector.split(" >>> ")) {
      found = roots.flatMap((root) => [...root.querySelectorAll(part)]);
      roots = found.flatMap((each) => each.shadowRoot ?? []);
    }
  } catch {
    return []; // cut short, or not a selector
  }
  return found;
}

export const withoutPositions = (selector: string) => selector.replace(/:nth-of-type\(\d+\)/g, "");
