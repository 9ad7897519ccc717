// Edits last as long as the browser's tab. Where storage is blocked or full, they last as long as the page.

export function saveDraft(name: string, json: unknown): void {
  try {
    sessionStorage.setItem(keyOf(name), JSON.stringify(json));
  } catch (error) {
    console.warn('The edits will be lost when this page is left.', error);
  }
}

/** Gives `undefined` if there is no draft, or `read` cannot use it. */
export function loadDraft<T>(name: string, read: (json: unknown) => T): T | undefined {
  try {
    const text = sessionStorage.getItem(keyOf(name));
    return text === null ? undefined : read(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function keyOf(name: string): string {
  return `${location.pathname} ${name}`;
}
