import type { TextureMapData } from 'webgl-obj-loader';
import { srgbToLinear } from '../../core/color.js';
import type { StandardMaterialOptions } from '../../features/lighting/standard-material.js';
import type { Pixels } from '../images/image-format.js';
import { packChannels, shareOf } from '../images/pixels.js';
import type { Definition } from './load-libraries.js';
import type { MtlMaterial } from './parse-mtl.js';
import type { MapImage, TextureStore } from './texture-store.js';

const WHITE = [1, 1, 1];
const BLACK = [0, 0, 0];
const RED = 0;
const ALPHA = 3;
/** MTL gives bumps no unit, so `-bm 1` is taken as this share of the width that the image covers. */
const BUMP_HEIGHT = 0.01;

/** The statements with images that a material uses. */
function mapsOf(mtl: MtlMaterial): (TextureMapData | undefined)[] {
  // Blender writes its roughness image as map_Ns, and its metal image as refl or map_refl.
  const roughness = mtl.mapRoughness ?? (mtl.blender ? mtl.mapSpecularExponent : undefined);
  const metallic = mtl.mapMetallic ?? (mtl.blender ? mtl.mapReflection : undefined);
  const { mapDiffuse, mapDissolve, mapNormal, mapBump, mapSpecular, mapEmissive } = mtl;
  return [mapDiffuse, mapDissolve, mapNormal, mapBump, mapSpecular, mapEmissive, roughness, metallic];
}

/** The map whose `-o` and `-s` are baked into the UVs, and any other maps that ask for a different transform. */
export function placingOf(mtl: MtlMaterial): { placing?: TextureMapData; others: TextureMapData[] } {
  const [placing, ...rest] = mapsOf(mtl).filter((map): map is TextureMapData => Boolean(map?.filename));
  const key = ({ offset, scale }: TextureMapData): string => [offset.u, offset.v, scale.u, scale.v].join();
  return { placing, others: rest.filter((map) => key(map) !== key(placing)) };
}

/** Translates Phong to metal-roughness. `bumpScale` comes out in widths of the image, not yet in metres. */
export async function materialOptions(
  { mtl, file }: Definition,
  store: TextureStore,
): Promise<StandardMaterialOptions> {
  const images = await Promise.all(mapsOf(mtl).map((map) => store.load(map, file)));
  const [diffuse, dissolve, normal, bump, specular, emissive, roughness, metallic] = images;

  const glow = isBlack(mtl.emissive) && emissive ? WHITE : mtl.emissive;
  return {
    name: mtl.name,
    color: colorOf(mtl, !!diffuse),
    opacity: opacityOf(mtl),
    ...colorAndAlpha(diffuse, dissolve, store),
    ...relief(normal, bump, store),
    specular: specular ? 1 : specularOf(mtl),
    specularMap: store.texture(specular),
    // Without its image, the whole surface would glow.
    emissive: mtl.stated.has('map_Ke') && !emissive ? BLACK : glow,
    emissiveMap: store.texture(emissive),
    roughness: roughness ? 1 : roughnessOf(mtl),
    metallic: metallic ? 1 : metallicOf(mtl),
    ...metalRoughness(roughness, metallic, store),
  };
}

function colorOf(mtl: MtlMaterial, hasImage: boolean): number[] {
  // Exporters write black where an image takes the colour's place.
  const isReplaced = mtl.stated.has('map_Kd') && isBlack(mtl.diffuse);
  if (!mtl.stated.has('Kd') || isReplaced || (hasImage && mtl.mapReplacesColor)) return WHITE;
  return mtl.isSrgb ? mtl.diffuse.map(srgbToLinear) : mtl.diffuse;
}

function isBlack(color: number[]): boolean {
  return color.every((channel) => channel === 0);
}

function opacityOf(mtl: MtlMaterial): number {
  if (mtl.stated.has('d')) return Math.min(mtl.dissolve, 1);
  // Some exporters write `Tr 1` for opaque.
  return mtl.transparency < 1 ? 1 - mtl.transparency : 1;
}

function roughnessOf(mtl: MtlMaterial): number {
  if (mtl.roughness !== undefined) return Math.min(mtl.roughness, 1);
  if (!mtl.stated.has('Ns')) return 0.5;
  if (mtl.blender) return Math.max(1 - Math.sqrt(mtl.specularExponent / mtl.blender.smoothestExponent), 0);
  // A Blinn-Phong highlight is as wide as a microfacet one with α² = 2 / (Ns + 2), and α is roughness².
  return (2 / (mtl.specularExponent + 2)) ** 0.25;
}

function metallicOf(mtl: MtlMaterial): number {
  // Blender stores metalness in Ka, but writes 1 for a metalness of 0. A reflective `illum` tells those two
  // apart, unless there is no specular, which always gives `illum 1`.
  const { illumination, ambient } = mtl;
  const isMarked = illumination === 3 || illumination === 6 || (illumination === 1 && ambient[0] < 1);
  return Math.min(mtl.metallic ?? (mtl.blender && isMarked ? ambient[0] : 0), 1);
}

function specularOf(mtl: MtlMaterial): number {
  const isPhysical = mtl.stated.has('Pr') || mtl.stated.has('map_Pr');
  if (isPhysical && isBlack(mtl.specular)) return 1;
  if (!isPhysical && mtl.stated.has('illum') && mtl.illumination < 2) return 0;
  // Exporters write 0.5 for an ordinary surface.
  return Math.min(2 * Math.max(...mtl.specular), 1);
}

/** `map_d` is either the colour image itself, whose alpha is then used, or a separate mask to merge into it. */
function colorAndAlpha(
  diffuse: MapImage | undefined,
  dissolve: MapImage | undefined,
  store: TextureStore,
): StandardMaterialOptions {
  if (!dissolve) return { map: store.texture(diffuse) };
  const hasAlpha = shareOf(dissolve.image, (_r, _g, _b, alpha) => alpha < 255) > 0;
  const isSameImage = dissolve.image === diffuse?.image;
  if (isSameImage && !hasAlpha) return { map: store.texture(diffuse) };

  const color = [0, 1, 2].map((channel) => diffuse && { image: diffuse.image, channel, isColor: true });
  const merge = (): Pixels =>
    packChannels([...color, { image: dissolve.image, channel: hasAlpha ? ALPHA : RED }]);
  const map = isSameImage ? store.texture(diffuse) : store.combined([diffuse, dissolve], merge, 'alpha');

  const shareBetween = (low: number, high: number): number =>
    shareOf(dissolve.image, (red, _g, _b, alpha) => {
      const value = hasAlpha ? alpha : red;
      return value >= low && value <= high;
    });
  // Leaves and fences are clear or solid but for their edges. Glass and smoke are in between.
  const isCutOut = shareBetween(16, 239) < Math.min(shareBetween(0, 15), shareBetween(240, 255));
  return isCutOut ? { map, alphaCutoff: 0.5, doubleSided: true } : { map, blend: 'alpha' };
}

/** Blender and others write normal maps as `bump`, so the pixels decide which kind of map it is. */
function relief(
  normal: MapImage | undefined,
  bump: MapImage | undefined,
  store: TextureStore,
): StandardMaterialOptions {
  const normals = normal ?? (bump && holdsNormals(bump) ? bump : undefined);
  if (normals) return { normalMap: store.texture(normals), normalScale: normals.options.bumpMultiplier };
  return bump ? { bumpMap: store.texture(bump), bumpScale: BUMP_HEIGHT * bump.options.bumpMultiplier } : {};
}

function holdsNormals({ image }: MapImage): boolean {
  // Heights are grey, and normals lean to blue.
  return shareOf(image, (red, green, blue) => blue >= 128 && 2 * blue - red - green > 64) > 0.5;
}

function metalRoughness(
  roughness: MapImage | undefined,
  metallic: MapImage | undefined,
  store: TextureStore,
): StandardMaterialOptions {
  if (!roughness && !metallic) return {};
  // One image for both is packed as in glTF already.
  if (roughness?.image === metallic?.image) return { metalRoughnessMap: store.texture(roughness) };
  // A grey image has its value in every channel, and a glTF-packed one in green and blue, so these work for both.
  const green = roughness && { image: roughness.image, channel: 1 };
  const blue = metallic && { image: metallic.image, channel: 2 };
  const pack = (): Pixels => packChannels([undefined, green, blue, undefined]);
  return { metalRoughnessMap: store.combined([roughness, metallic], pack, 'metal-roughness') };
}
