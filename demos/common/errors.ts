/** Shows an error as text over the picture, in place of the one before, and logs it. */
export function showError(error: unknown): void {
  console.error(error);
  showText(error);
}

/** Does the same for what no code catches, such as the lack of WebGL2. The browser logs these itself. */
export function showUncaughtErrors(): void {
  addEventListener('error', (event) => showText(event.error ?? event.message));
  addEventListener('unhandledrejection', (event) => showText(event.reason));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function showText(error: unknown): void {
  const alert = document.querySelector('.fault') ?? document.createElement('p');
  alert.className = 'fault';
  alert.role = 'alert';
  const close = Object.assign(document.createElement('button'), { type: 'button', textContent: 'Close' });
  close.addEventListener('click', () => {
    clearError();
    // An error before the first frame means that no picture is on its way.
    document.querySelector('.loading')?.remove();
  });
  alert.replaceChildren(`${messageOf(error)}\n`, close);
  document.querySelector('canvas')!.after(alert);
}

/** Takes away the error that is shown, if there is one. */
export function clearError(): void {
  document.querySelector('.fault')?.remove();
}
