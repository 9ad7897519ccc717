import type { Download } from '../load-session.js';
import { GeometryBuilder, type PartArrays } from './build-geometry.js';
import { generateNormals } from './generate-normals.js';
import type { Part } from './obj-data.js';
import { parseOBJ } from './parse-obj.js';

export interface ObjPart extends Omit<Part, 'runs'> {
  arrays: PartArrays;
}

export interface ObjContents {
  parts: ObjPart[];
  libraries: string[];
  warnings: string[];
  /** See {@link GeometryBuilder.origin}. */
  origin: number[];
}

/** All the work on an OBJ file that needs no other file. */
export default function readOBJ({ bytes, url }: Pick<Download, 'bytes' | 'url'>): ObjContents {
  const data = parseOBJ(bytes, url);
  generateNormals(data);
  const builder = new GeometryBuilder(data);
  const parts = data.parts.map((part) => {
    const { object, group, material, mode } = part;
    return { object, group, material, mode, arrays: builder.build(part) };
  });
  return { parts, libraries: [...data.libraries], warnings: data.warnings, origin: builder.origin };
}
