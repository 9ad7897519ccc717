import { MaterialLibrary, type Material, type TextureMapData } from 'webgl-obj-loader';
import { blenderPacking, isExportedBy, type BlenderPacking } from './exporters.js';
import { normaliseMTL } from './normalise-mtl.js';

/** What the statements that `MaterialLibrary` lacks add to its materials. */
interface Extensions {
  roughness?: number;
  metallic?: number;
  mapNormal?: TextureMapData;
  mapRoughness?: TextureMapData;
  mapMetallic?: TextureMapData;
  mapReflection?: TextureMapData;
}

/** A material as its file states it. */
export interface MtlMaterial extends Material, Extensions {
  /** The keywords that were there, since the library cannot tell a missing value from 0. */
  stated: Set<string>;
  /** Blender packs its own parameters into the old statements. */
  blender: BlenderPacking | undefined;
  /** Whether `Kd` is sRGB, as SketchUp writes it. */
  isSrgb: boolean;
  /** Whether `map_Kd` takes the place of `Kd`, which is then only the image's mean or a preview's colour. */
  mapReplacesColor: boolean;
}

/** The library calls the method `parse_` plus the keyword for each line. */
class ExtendedLibrary extends MaterialLibrary {
  declare currentMaterial: Material & Extensions;

  override parse_Ns([value]: string[]): void {
    this.currentMaterial.specularExponent = Number(value);
  }
  parse_Tr([value]: string[]): void {
    this.currentMaterial.transparency = Number(value);
  }
  parse_Pr([value]: string[]): void {
    this.currentMaterial.roughness = Number(value);
  }
  parse_Pm([value]: string[]): void {
    this.currentMaterial.metallic = Number(value);
  }
  parse_norm(words: string[]): void {
    this.currentMaterial.mapNormal = this.parseMap(words);
  }
  parse_map_Pr(words: string[]): void {
    this.currentMaterial.mapRoughness = this.parseMap(words);
  }
  parse_map_Pm(words: string[]): void {
    this.currentMaterial.mapMetallic = this.parseMap(words);
  }
  parse_map_refl(words: string[]): void {
    this.currentMaterial.mapReflection = this.parseMap(words);
  }

  /** The library takes a negative value for another option, so each option is handed over by itself. */
  override parseMap([path, ...options]: string[]): TextureMapData {
    const map = super.parseMap([path]);
    map.filename = decodeURIComponent(path);
    for (const option of options) {
      const [name, ...values] = option.split(',');
      if (name === 'o') this.parse_o(values, map);
      else if (name === 's') this.parse_s(values, map);
      else if (name === 'bm') this.parse_bm(values, map);
      else if (name === 'clamp') this.parse_clamp(values, map);
    }
    return map;
  }
}

/** Reads the materials of an MTL file. A statement that cannot be read is left out and reported. */
export function parseMTL(
  text: string,
  objSignature: string,
  report: (line: number, message: string) => void,
): MtlMaterial[] {
  const blender = blenderPacking(text, objSignature);
  const isSrgb = isExportedBy(/\bSketchUp\b/i, text, objSignature);
  const mapReplacesColor = isSrgb || isExportedBy(/^\s*# Blender/, text, objSignature);
  return normaliseMTL(text, report).map(({ name, statements }) => {
    const lines = [...statements].map((statement) => statement.join(' '));
    const { material } = new ExtendedLibrary(['newmtl material', ...lines].join('\n')).materials;
    return Object.assign(material, {
      name,
      stated: new Set(statements.keys()),
      blender,
      isSrgb,
      mapReplacesColor,
    });
  });
}
