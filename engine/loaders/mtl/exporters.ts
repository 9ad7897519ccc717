// The habits of programs that write MTL files, which name themselves in a comment at the top.

/** The first version of Blender with physically based materials. Before it, MTL statements mean what they do elsewhere. */
const PRINCIPLED = 280;
/** The first version that spreads roughness over `Ns` 0 to 1000, not 0 to 900. */
const FULL_RANGE = 301;

/** How an MTL file holds the parameters of Blender's Principled material. */
export interface BlenderPacking {
  /** The `Ns` of roughness 0. */
  smoothestExponent: number;
}

/** The start of a file, which is where its exporter names itself. */
export function signatureOf(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes.subarray(0, 512));
}

/** Whether one of the comments at the top of the OBJ or the MTL file matches `name`. */
export function isExportedBy(name: RegExp, mtlText: string, objSignature: string): boolean {
  const headers = [mtlText.slice(0, 512), objSignature].map((text) => /^(\s*#.*)*/.exec(text)![0]);
  return headers.some((header) => name.test(header));
}

/** Blender's older exporter states its version in the OBJ file only. With none, the newest is assumed. */
export function blenderPacking(mtlText: string, objSignature: string): BlenderPacking | undefined {
  // Versions before 2.5 write "Blender3D".
  if (!/^\s*# Blender\s/.test(mtlText)) return undefined;
  const version = versionOf(mtlText) ?? versionOf(objSignature) ?? Infinity;
  if (version < PRINCIPLED) return undefined;
  return { smoothestExponent: version < FULL_RANGE ? 900 : 1000 };
}

/** 2.93 is 293, and 3.1 is 301. */
function versionOf(text: string): number | undefined {
  const match = /^\s*# Blender v?(\d+)\.(\d+)/.exec(text);
  return match ? 100 * Number(match[1]) + Number(match[2]) : undefined;
}
