// Runs in each page that `npm start` serves: reloads it after an edit, and shows a failed build.
{
  const { events = '', version } = /** @type {HTMLElement} */ (document.currentScript).dataset;
  /** @type {EventSource | undefined} */
  let source;

  // A browser allows six connections to a server, so hidden tabs give theirs up.
  const listenWhileVisible = () => {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(events);
    source.onmessage = ({ data }) => {
      if (data !== version) location.reload();
    };
  };
  document.addEventListener('visibilitychange', listenWhileVisible);
  listenWhileVisible();

  /** @param {Event} event */
  const showFailedScript = async ({ target }) => {
    if (!(target instanceof HTMLScriptElement)) return;
    const message = document.createElement('pre');
    message.role = 'alert';
    message.style.cssText = `position: fixed; inset: 0; z-index: 10000; margin: 0; padding: 2em; overflow: auto;
      white-space: pre-wrap; background: #1b1b1f; color: #ffb4ab`;
    message.textContent = await (await fetch(target.src)).text();
    document.body.append(message);
  };
  window.addEventListener('error', showFailedScript, { capture: true });
}
