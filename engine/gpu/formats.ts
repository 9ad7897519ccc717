export type Format = 'rgba8' | 'srgba8' | 'r8' | 'r32f' | 'rgba16f' | 'rgba32i' | 'depth32f';

type GlName = keyof WebGL2RenderingContext & Uppercase<string>;

interface FormatInfo {
  readonly internal: GlName;
  /** The layout and type of the arrays that are uploaded to it. */
  readonly layout: GlName;
  readonly type: GlName;
  readonly texelBytes: number;
}

export const FORMATS = {
  rgba8: { internal: 'RGBA8', layout: 'RGBA', type: 'UNSIGNED_BYTE', texelBytes: 4 },
  srgba8: { internal: 'SRGB8_ALPHA8', layout: 'RGBA', type: 'UNSIGNED_BYTE', texelBytes: 4 },
  r8: { internal: 'R8', layout: 'RED', type: 'UNSIGNED_BYTE', texelBytes: 1 },
  r32f: { internal: 'R32F', layout: 'RED', type: 'FLOAT', texelBytes: 4 },
  rgba16f: { internal: 'RGBA16F', layout: 'RGBA', type: 'FLOAT', texelBytes: 8 },
  rgba32i: { internal: 'RGBA32I', layout: 'RGBA_INTEGER', type: 'INT', texelBytes: 16 },
  depth32f: { internal: 'DEPTH_COMPONENT32F', layout: 'DEPTH_COMPONENT', type: 'FLOAT', texelBytes: 4 },
} as const satisfies Record<Format, FormatInfo>;

/** Just under the largest half float. */
export const BRIGHTEST_HALF = 65000;
