import type { TgaHeader } from './header.js';

// The footer's attribute types. Type 2 is data of no stated meaning, which is to be kept.
const NONE = 0;
const IGNORED = 1;
const STRAIGHT = 3;
const PREMULTIPLIED = 4;

/** Turns what the file stores in the place of alpha, which is often only padding, into straight alpha. */
export function settleAlpha(data: Uint8Array, header: TgaHeader, attributeType: number | undefined): void {
  if (attributeType === PREMULTIPLIED) unpremultiply(data);
  else if (!usesAlpha(data, header, attributeType))
    for (let at = 3; at < data.length; at += 4) data[at] = 255;
}

function usesAlpha(data: Uint8Array, header: TgaHeader, attributeType: number | undefined): boolean {
  if (attributeType === STRAIGHT) return true;
  if (attributeType === NONE || attributeType === IGNORED) return false;
  // The top bit of a 16-bit colour means opaque to some writers, clear to others and nothing to the rest.
  const bits = header.kind === 'palette' ? header.palette.bits : header.bits;
  if (header.kind !== 'grey' && bits === 16) return false;
  if (header.alphaBits > 0) return true;
  // Some writers store real alpha and do not declare it. Padding is all zeros.
  for (let at = 3; at < data.length; at += 4) if (data[at] !== 0) return true;
  return false;
}

function unpremultiply(data: Uint8Array): void {
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3];
    if (alpha === 0 || alpha === 255) continue;
    for (let i = at; i < at + 3; i++) data[i] = Math.min(Math.round((255 * data[i]) / alpha), 255);
  }
}
