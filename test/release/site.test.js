import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { inflateSync } from 'node:zlib';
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

const docsPages = () => listFiles(site).filter((name) => /^docs\/.*\.html$/.test(name));

test('every page of the docs links to the gallery, and every search result to a place in a page', () => {
  const read = (name) => readFileSync(join(site, name), 'utf8');
  const targets = docsPages().map((page) =>
    join(dirname(page), /<a class="to-gallery" href="([^"]+)"/.exec(read(page))[1]),
  );
  expect(new Set(targets)).toEqual(new Set(['./']));

  const [, packed] = read('docs/assets/search.js').split('"');
  const { rows } = JSON.parse(inflateSync(Buffer.from(packed, 'base64')));
  const sections = rows.filter(({ url }) => /^documents\/.*#/.test(url)).map(({ url }) => url.split('#'));
  expect(sections.length).toBeGreaterThan(50);
  expect(sections.filter(([page, anchor]) => !read(`docs/${page}`).includes(`id="${anchor}"`))).toEqual([]);
});

test('the sidebar shows titles, and a search finds the sections of the manual', async () => {
  const { page, faults, url } = await openStatic(site);
  await page.setViewportSize({ width: 1300, height: 600 });
  await page.goto(`${url}docs/documents/shaders.html`);
  await page.locator('.site-menu').getByRole('link', { name: 'Coming from three.js' }).waitFor();
  expect(await page.locator('.site-menu').innerText()).not.toMatch(/from-three|getting-started/);
  expect(await page.locator('.page-menu').innerText()).toContain('vertex and surface');

  for (const [words, place] of [
    ['split screen', 'views.html#split-screen'],
    ['transparency', 'materials.html#transparency'],
    ['Mesh', 'classes/Mesh.html'],
  ]) {
    await page.getByRole('button', { name: 'Search' }).click();
    await page.locator('#tsd-search-status:empty').waitFor({ state: 'attached' });
    await page.fill('#tsd-search-input', words);
    await page.locator(`#tsd-search-results li:first-child a[href*="${place}"]`).first().click();
    await page.waitForURL((address) => address.href.includes(place));
  }
  expect(faults).toEqual([]);
});

test('no page of the manual is wider than a phone', async () => {
  const { page, url } = await openStatic(site);
  const manual = docsPages().filter((name) => /^docs\/(documents\/|[^/]+$)/.test(name));
  expect(manual).toContain('docs/documents/architecture.html');
  const tooWide = [];
  for (const name of [...manual, 'docs/classes/StandardMaterial.html']) {
    await page.goto(url + name);
    if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) tooWide.push(name);
  }
  expect(tooWide).toEqual([]);
});
