/** What this device offers beyond WebGL2's guarantees. */
export interface Capabilities {
  readonly maxTextureSize: number;
  readonly maxCubeSize: number;
  readonly maxFragmentTextures: number;
  /** The samples of an antialiased target; 1 where there are none. */
  readonly samples: number;
  readonly maxAnisotropy: number;
  /** Whether half-float textures can be drawn into. */
  readonly floatTargets: boolean;
  readonly fullFloatTargets: boolean;
  readonly passTimers: boolean;
  /** Whether clip-space depth runs from 0, without which reversed depth gains no precision. */
  readonly zeroToOneDepth: boolean;
  readonly parallelCompile: boolean;
  readonly multiDraw: WEBGL_multi_draw | null;
  /** SwiftShader projects vertices to fixed point before it clips, and garbles a triangle if one overflows. */
  readonly overflowsAtEyePlane: boolean;
  /** SwiftShader snaps vertices to a 16th of a pixel, where GPUs have a 256th. */
  readonly hasCoarseSubpixels: boolean;
  /** llvmpipe divides a centroid varying by the w of the pixel's centre, and not by that of the centroid. */
  readonly skewsCentroids: boolean;
}

interface ClipControl {
  LOWER_LEFT_EXT: number;
  ZERO_TO_ONE_EXT: number;
  clipControlEXT(origin: number, depth: number): void;
}

interface ProvokingVertex {
  FIRST_VERTEX_CONVENTION_WEBGL: number;
  provokingVertexWEBGL(convention: number): void;
}

const WANTED_SAMPLES = 4;

/** Turns on the extensions that the engine uses, which a restored context needs again. */
export function enableCapabilities(gl: WebGL2RenderingContext): Capabilities {
  const fullFloatTargets = !!gl.getExtension('EXT_color_buffer_float');
  const floatTargets = fullFloatTargets || !!gl.getExtension('EXT_color_buffer_half_float');
  const driver = driverName(gl);
  // Mesa's software renderer takes minutes over one pixel of a textured face that is seen edge on.
  const anisotropy = /llvmpipe/.test(driver) ? null : gl.getExtension('EXT_texture_filter_anisotropic');
  const clipControl = gl.getExtension('EXT_clip_control') as ClipControl | null;
  clipControl?.clipControlEXT(clipControl.LOWER_LEFT_EXT, clipControl.ZERO_TO_ONE_EXT);
  // Metal and Direct3D emulate GL's last-vertex rule for flat varyings, slowly.
  const provoking = gl.getExtension('WEBGL_provoking_vertex') as ProvokingVertex | null;
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);

  const sceneFormat = floatTargets ? gl.RGBA16F : gl.SRGB8_ALPHA8;
  const sampleCounts: Int32Array | null = gl.getInternalformatParameter(
    gl.RENDERBUFFER,
    sceneFormat,
    gl.SAMPLES,
  );
  return {
    maxTextureSize: Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), gl.getParameter(gl.MAX_RENDERBUFFER_SIZE)),
    maxCubeSize: gl.getParameter(gl.MAX_CUBE_MAP_TEXTURE_SIZE),
    maxFragmentTextures: gl.getParameter(gl.MAX_TEXTURE_IMAGE_UNITS),
    samples: sampleCounts?.find((count) => count <= WANTED_SAMPLES) ?? 1,
    maxAnisotropy: anisotropy ? gl.getParameter(anisotropy.MAX_TEXTURE_MAX_ANISOTROPY_EXT) : 1,
    floatTargets,
    fullFloatTargets,
    passTimers: !!gl.getExtension('EXT_disjoint_timer_query_webgl2'),
    overflowsAtEyePlane: /SwiftShader/.test(driver),
    hasCoarseSubpixels: /SwiftShader/.test(driver),
    skewsCentroids: /llvmpipe/.test(driver),
    zeroToOneDepth: !!clipControl,
    multiDraw: gl.getExtension('WEBGL_multi_draw'),
    parallelCompile: !!gl.getExtension('KHR_parallel_shader_compile'),
  };
}

function driverName(gl: WebGL2RenderingContext): string {
  const name = gl.getParameter(gl.RENDERER);
  // Firefox gives the real name in RENDERER, and warns if the extension is asked for.
  const unmasking = name === 'WebKit WebGL' && gl.getExtension('WEBGL_debug_renderer_info');
  return unmasking ? gl.getParameter(unmasking.UNMASKED_RENDERER_WEBGL) : name;
}
