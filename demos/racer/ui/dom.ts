export function find<T extends Element = HTMLElement>(
  selector: string,
  root: ParentNode = document,
): NoInfer<T> {
  return root.querySelector<T>(selector)!;
}

export function findAll<T extends Element = HTMLElement>(selector: string, root: ParentNode = document): T[] {
  return [...root.querySelectorAll<T>(selector)];
}

export function copyOf(template: string): HTMLElement {
  return document.importNode(
    find<HTMLTemplateElement>(template).content.firstElementChild as HTMLElement,
    true,
  );
}

export function textElement(tag: string, text: string, className = ''): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** Something on the page that can be given its value on every frame, and is touched only when that changes. */
export type Outlet<T> = (value: T) => void;

export function outlet<T>(apply: Outlet<T>): Outlet<T> {
  let shown: T | undefined;
  return (value) => {
    if (value !== shown) apply((shown = value));
  };
}

export function textOutlet(element: Element): Outlet<string> {
  return outlet((text) => (element.textContent = text));
}

export function classOutlet(element: Element, name: string): Outlet<boolean> {
  return outlet((isOn) => element.classList.toggle(name, isOn));
}

export function styleOutlet(element: HTMLElement | SVGElement, property: string): Outlet<string> {
  return outlet((value) => element.style.setProperty(property, value));
}
