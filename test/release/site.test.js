import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { listFiles } from '../../.config/files.mjs';
import { root } from '../../.config/paths.mjs';
import { waitForPicture } from '../demos/gallery.js';
import { countColors, openStatic } from './static-site.js';

const site = join(root, 'out', 'site');
beforeAll(() => void execFileSync(process.execPath, [join(root, '.config', 'site.mjs')]), 600_000);

test('every link of every page is relative, and leads to a file', () => {
  const pages = listFiles(site).filter((name) => name.endsWith('.html'));
  expect(pages).toEqual(expect.arrayContaining(['racer/index.html', 'docs/classes/Engine.html']));
  const broken = pages.flatMap((page) => {
    const links = [
      ...readFileSync(join(site, page), 'utf8').matchAll(/ (?:href|src)="(?!https?:|data:)([^"#?]+)/g),
    ];
    const isBroken = (link) =>
      link.startsWith('/') || !existsSync(join(site, dirname(page), decodeURI(link)));
    return links.flatMap(([, link]) => (isBroken(link) ? `${page}: ${link}` : []));
  });
  expect(broken).toEqual([]);
});

test("under a base path and script-src 'self', a demo draws, and the gallery leads to the manual", async () => {
  const { page, faults, url } = await openStatic(site);
  await page.goto(`${url}model-viewer/`);
  await waitForPicture(page);
  expect(await countColors(page)).toBeGreaterThan(15);
  await page.goto(url);
  await page.getByRole('link', { name: 'Manual and API' }).dispatchEvent('click');
  await page.getByRole('link', { name: 'Getting started' }).first().dispatchEvent('click');
  await page.getByText('puts a model of yours on screen').waitFor();
  expect(faults).toEqual([]);
});
