import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { listFiles } from './files.mjs';

export const CLIENT_PATH = '/.live-reload/client.js';
export const EVENTS_PATH = '/.live-reload/events';

// Polling, unlike file events, survives editors that save by renaming, and works on shared drives.
const POLL_MILLISECONDS = 250;

/**
 * Tells open pages the version of the sources. A page carries the version that it was served at, so it also
 * notices an edit made while it was loading or hidden.
 */
export class LiveReload {
  /** @param {string[]} folders The folders to watch. */
  constructor(folders) {
    this.folders = folders;
  }

  /** @returns {Promise<Buffer>} The script that runs in the page. */
  client() {
    return readFile(new URL('live-reload-client.js', import.meta.url));
  }

  /**
   * @param {string} html
   * @returns {string} The page with the client added. Browsers move a trailing script into the body.
   */
  inject(html) {
    const attributes = `data-events="${EVENTS_PATH}" data-version="${this.version()}"`;
    return `${html}<script src="${CLIENT_PATH}" ${attributes}></script>\n`;
  }

  /**
   * Sends the version as a server-sent event, now and whenever it changes.
   * @param {import('node:http').ServerResponse} response
   * @returns {void}
   */
  subscribe(response) {
    response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
    let sent = '';
    const sendIfChanged = () => {
      const version = this.version();
      if (version !== sent) response.write(`data: ${version}\n\n`);
      sent = version;
    };
    const timer = setInterval(sendIfChanged, POLL_MILLISECONDS);
    response.on('close', () => clearInterval(timer));
    sendIfChanged();
  }

  /** @returns {string} Changes when a file is edited, added or removed. */
  version() {
    const hash = createHash('sha256');
    for (const folder of this.folders) {
      for (const file of listFiles(folder)) {
        const stats = statSync(join(folder, file), { throwIfNoEntry: false });
        hash.update(`${file} ${stats?.mtimeMs} ${stats?.size}\n`);
      }
    }
    return hash.digest('hex');
  }
}
