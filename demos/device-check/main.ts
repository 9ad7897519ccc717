/* eslint-disable no-restricted-syntax -- The report is about the WebGL context itself. */
import { Engine, type Pixels } from 'scengine-ts';
import { messageOf } from '../common/errors.js';
import { CASES, type PictureCase, type Probe } from './cases.js';
import { timeWorkload, WORKLOADS } from './workloads.js';

const SIDE = 128;
/** In 8-bit levels. */
const TOLERANCE = 4;

const summary = document.querySelector('#summary')!;
const report = document.querySelector('textarea')!;
const copy = document.querySelector('button')!;
const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
/** What the engine has reported since it was last emptied. */
const errors: string[] = [];

const write = (...lines: string[]): string => (report.value += `${lines.join('\n')}\n`);
const encode = (linear: number): number =>
  Math.round(255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055));

function describeDevice(gl: WebGL2RenderingContext): string[] {
  const unmasking = gl.getExtension('WEBGL_debug_renderer_info');
  return [
    `Browser: ${navigator.userAgent}`,
    `GPU: ${gl.getParameter(unmasking?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)}`,
    `Pixel ratio: ${devicePixelRatio}. Texture units: ${gl.getParameter(gl.MAX_TEXTURE_IMAGE_UNITS)}. Largest texture: ${gl.getParameter(gl.MAX_TEXTURE_SIZE)}.`,
    `Extensions: ${gl.getSupportedExtensions()?.join(' ')}`,
  ];
}

function faultsAt({ data }: Pixels, [x, y, least, most = least]: Probe): string[] {
  const at = 4 * (Math.floor((SIDE * (1 - y)) / 2) * SIDE + Math.floor((SIDE * (1 + x)) / 2));
  const shown = [...data.subarray(at, at + 3)];
  const [low, high] = [least.map(encode), most.map(encode)];
  if (shown.every((level, i) => level >= low[i] - TOLERANCE && level <= high[i] + TOLERANCE)) return [];
  return [`at (${x}, ${y}) it shows ${shown}, and should show ${least === most ? low : `${low} to ${high}`}`];
}

/** Adds the case's picture and result to the page, and returns whether it passed. */
async function runCase(
  engine: Engine,
  gl: WebGL2RenderingContext,
  { name, view: build, probes }: PictureCase,
): Promise<boolean> {
  const picture = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
  try {
    const view = build();
    // Particles are born in their first frame.
    for (let frame = 0; frame < 3; frame++) engine.render(view);
    const pixels = await engine.readPixels();
    picture.getContext('2d')!.putImageData(new ImageData(new Uint8ClampedArray(pixels.data), SIDE), 0, 0);
    errors.push(...probes.flatMap((probe) => faultsAt(pixels, probe)));
  } catch (error) {
    errors.push(messageOf(error));
  }
  const glError = gl.getError();
  if (glError) errors.push(`GL error 0x${glError.toString(16)}`);
  const faults = errors.splice(0);

  const item = document.querySelector('#cases')!.appendChild(document.createElement('li'));
  const verdict = Object.assign(document.createElement('b'), {
    textContent: faults.length ? 'Fail' : 'Pass',
  });
  item.classList.toggle('failed', faults.length > 0);
  item.append(picture, verdict, ` ${name}`);
  write(...faults.map((fault) => `FAIL ${name}: ${fault}`), ...(faults.length ? [] : [`pass ${name}`]));
  return faults.length === 0;
}

function startEngine(): Engine {
  return new Engine(canvas, { autoResize: false })
    .on('error', (error) => errors.push(messageOf(error)))
    .on('contextlost', () => write('The context was lost.'));
}

async function run(): Promise<string> {
  let engine = startEngine();
  const gl = canvas.getContext('webgl2')!;
  write(...describeDevice(gl), '');
  let passed = 0;
  for (const [index, pictureCase] of CASES.entries()) {
    summary.textContent = `Drawing picture ${index + 1} of ${CASES.length}…`;
    if (await runCase(engine, gl, pictureCase)) passed++;
  }
  const result = `${passed} of ${CASES.length} pictures are right.`;
  // This engine's lit shaders now have the code for every kind of light, which would slow the timings.
  engine.destroy();
  engine = startEngine();
  Object.assign(canvas, { width: 640, height: 360 });
  write('', result, '', 'Medians at 640 x 360:');
  for (const workload of WORKLOADS) {
    summary.textContent = `${result} Timing ${workload.name}…`;
    write(await timeWorkload(engine, workload), ...errors.splice(0));
  }
  engine.destroy();
  return result;
}

copy.addEventListener('click', () => {
  report.select();
  // There is no clipboard on a page without HTTPS, and the text is then left selected.
  void navigator.clipboard?.writeText(report.value).then(() => (copy.textContent = 'Copied'));
});
summary.textContent = await run().catch((error: unknown) => {
  write(`Stopped: ${messageOf(error)}`);
  return `The check has stopped: ${messageOf(error)}`;
});
copy.disabled = false;
