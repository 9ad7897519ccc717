import { Mesh, type LoadProgress, type Model, type WorldBounds } from 'scengine-ts';

/** Shows the model's name and figures. */
export function reportModel(model: Model, { size }: WorldBounds): void {
  let triangles = 0;
  model.traverse((node) => {
    if (node instanceof Mesh) triangles += node.geometry.triangleCount;
  });
  const sides = size.map((side) => side.toLocaleString('en', { maximumSignificantDigits: 3 })).join(' × ');
  document.getElementById('name')!.textContent = model.name;
  const count = `${triangles.toLocaleString('en')} ${triangles === 1 ? 'triangle' : 'triangles'}`;
  document.getElementById('facts')!.textContent = `${count}, ${sides}\u00a0m`;
}

/** Shows the bar, which only says "busy" while there are no bytes to wait for. `null` hides it. */
export function reportProgress(progress: Omit<LoadProgress, 'url'> | null): void {
  const bar = document.querySelector('progress')!;
  bar.hidden = !progress;
  if (progress && progress.loaded < progress.total) bar.value = progress.loaded / progress.total;
  else bar.removeAttribute('value');
}

/** Replaces the list of messages, and unfolds its panel if there are any. */
export function reportMessages({
  errors = [],
  warnings = [],
}: {
  errors?: string[];
  warnings?: string[];
}): void {
  const itemsOf = (className: string, messages: string[]): HTMLElement[] =>
    messages.map((textContent) => Object.assign(document.createElement('li'), { className, textContent }));
  const items = [...itemsOf('error', errors), ...itemsOf('warning', warnings)];
  document.getElementById('messages')!.replaceChildren(...items);
  if (items.length > 0) document.querySelector('details')!.open = true;
}
