import { limitError, LIMITS, type Limits } from '../limits.js';
import { IndexRange } from './index-range.js';
import { libraryPaths, withoutComment } from '../mtl/names.js';
import { FLAT, ObjData, UNSTATED, type Part } from './obj-data.js';
import { readNormal, readPolypaint, readPosition, readUV, tooFew } from './read-vertices.js';
import { quote, Scanner } from './scanner.js';

// The frequent keywords, as `Scanner.shortKeyword` gives them.
const V = 0x7600;
const VT = 0x7674;
const VN = 0x766e;
const F = 0x6600;

/** Statements that change nothing in the picture. */
const HARMLESS = /^(vp|mg|lod|bevel|[cd]_interp|usemap|maplib|(shadow|trace)_obj|[cs]tech)$/;
const FREE_FORM = /^(cstype|deg|bmat|step|curv2?|surf|parm|trim|hole|scrv|sp|end|con)$/;
const MOST_WARNINGS = 10;

/** Reads the statements of an OBJ file. Throws a `LoadError` that names the line at fault. */
export function parseOBJ(bytes: Uint8Array, url: string, limits: Limits = LIMITS): ObjData {
  return new ObjParser(bytes, url, limits).parse();
}

class ObjParser {
  private readonly data: ObjData;
  private readonly scanner: Scanner;
  private readonly limits: Limits;
  private readonly positionRange: IndexRange;
  private readonly uvRange: IndexRange;
  private readonly normalRange: IndexRange;
  private readonly parts = new Map<string, Part>();
  private readonly smoothingGroups = new Map<string, number>();
  /** The first line of each kind of statement that was skipped. */
  private readonly skipped = new Map<string, number>();
  private readonly names = { object: '', group: '', material: '' };
  private run = { first: 0, end: 0 };
  private runMode: Part['mode'] | undefined;
  private smoothing = UNSTATED;

  constructor(bytes: Uint8Array, url: string, limits: Limits) {
    const scanner = new Scanner(bytes, url);
    this.data = new ObjData(bytes.length);
    this.scanner = scanner;
    this.limits = limits;
    this.positionRange = new IndexRange(scanner, this.data.positions, 'vertex');
    this.uvRange = new IndexRange(scanner, this.data.uvs, 'texture coordinate');
    this.normalRange = new IndexRange(scanner, this.data.normals, 'normal');
  }

  parse(): ObjData {
    const { scanner, data } = this;
    for (; !scanner.done; scanner.nextLine()) {
      if (scanner.hasWord()) this.statement();
      else readPolypaint(scanner.commentWord('#MRGB') ?? '', data);
    }
    for (const range of [this.positionRange, this.uvRange, this.normalRange]) range.finish();

    if (data.positions.count === 0) {
      const [line = 1] = this.skipped.values();
      throw scanner.error(
        'The file has no vertices. Check that it is the OBJ file, and exported whole.',
        line,
      );
    }
    if (data.parts.length === 0) this.addPointCloud();
    for (const [what, line] of this.skipped) data.warnings.push(`line ${line}: Skipped ${what}.`);
    return data;
  }

  private statement(): void {
    const { scanner, data, limits } = this;
    switch (scanner.shortKeyword()) {
      case V:
        scanner.skip(1);
        readPosition(scanner, data);
        return this.limit(data.positions.count, limits.vertices, 'vertices');
      case VT:
        scanner.skip(2);
        readUV(scanner, data);
        return this.limit(data.uvs.count, limits.vertices, 'texture coordinates');
      case VN:
        scanner.skip(2);
        readNormal(scanner, data);
        return this.limit(data.normals.count, limits.vertices, 'normals');
      case F:
        scanner.skip(1);
        return this.element('triangles');
      default:
        return this.rareStatement(scanner.word());
    }
  }

  private rareStatement(word: string): void {
    const { scanner, data } = this;
    const keyword = word.toLowerCase();
    if (keyword === 'fo') return this.element('triangles');
    if (keyword === 'l') return this.element('lines');
    if (keyword === 'p') return this.element('points');
    if (!/^[a-z][a-z\d_]*$/.test(keyword)) throw scanner.error(notAStatement(word));

    const { line } = scanner;
    const text = scanner.rest();
    if (keyword === 's') return this.setSmoothing(text);
    if (keyword === 'mtllib') {
      for (const path of libraryPaths(text)) data.libraries.add(path);
      return this.limit(data.libraries.size, this.limits.materialLibraries, 'material libraries');
    }
    if (keyword === 'o') Object.assign(this.names, { object: withoutComment(text), group: '' });
    else if (keyword === 'g') this.names.group = withoutComment(text);
    else if (keyword === 'usemtl') this.names.material = withoutComment(text);
    else if (FREE_FORM.test(keyword)) this.skip('curves and surfaces. Export them as polygons', line);
    else if (!HARMLESS.test(keyword)) this.skip(`the unknown statement ${quote(word)}`, line);
    this.runMode = undefined;
  }

  private element(mode: Part['mode']): void {
    const { scanner, limits } = this;
    const { corners, positions, uvs, normals } = this.data;
    const first = corners.count;
    const isFace = mode === 'triangles';
    const end = Math.min(limits.corners, isFace ? first + limits.faceCorners : limits.corners);
    if (uvs.count === 0 && normals.count === 0) {
      const room = Math.min(end, corners.positions.length);
      corners.count = scanner.plainCorners(corners.positions, first, room, positions.count);
    }
    while (scanner.hasWord()) {
      if (corners.count === end) this.refuseCorner();
      const corner = corners.append();
      corners.positions[corner] = this.positionRange.read() - 1;
      if (scanner.hasIndexAfterSlash()) corners.uvs[corner] = this.uvRange.read();
      if (scanner.hasIndexAfterSlash()) corners.normals[corner] = this.normalRange.read();
    }
    if (isFace && corners.count - first < 3) throw tooFew(scanner, 'A face', 3, 'corners');
    if (mode === 'lines' && corners.count - first < 2) throw tooFew(scanner, 'A line', 2, 'vertices');
    if (corners.count > first) this.endElement(mode);
  }

  private refuseCorner(): void {
    this.limit(this.data.corners.count + 1, this.limits.corners, 'corners');
    this.limit(Infinity, this.limits.faceCorners, 'corners in one face');
  }

  private endElement(mode: Part['mode']): void {
    const { data } = this;
    if (this.runMode !== mode) {
      this.runMode = mode;
      this.run = { first: this.run.end, end: this.run.end };
      this.findPart(mode).runs.push(this.run);
    }
    this.run.end++;
    data.smoothing.push(this.smoothing);
    data.starts.push(data.corners.count);
  }

  private findPart(mode: Part['mode']): Part {
    const { object, group, material } = this.names;
    const key = `${object}\n${group}\n${material}\n${mode}`;
    let part = this.parts.get(key);
    if (!part) {
      part = { object, group, material, mode, runs: [] };
      this.parts.set(key, part);
      this.limit(this.data.parts.push(part), this.limits.meshes, 'meshes');
    }
    return part;
  }

  /** 3D scanners write point clouds as vertices alone. A truncated file looks the same, hence the warning. */
  private addPointCloud(): void {
    const { corners, positions } = this.data;
    for (let position = 0; position < positions.count; position++) {
      const corner = corners.append();
      corners.positions[corner] = position;
    }
    this.endElement('points');
    this.data.warnings.push(
      `line ${this.scanner.line - 1}: The file ends with no faces, so it is shown as points.`,
    );
  }

  private setSmoothing(text: string): void {
    const name = text.split(/[\s#]/)[0].toLowerCase();
    const groups = this.smoothingGroups;
    this.data.statesSmoothing = true;
    if (!groups.has(name)) groups.set(name, /^(off|null|0*)$/.test(name) ? FLAT : UNSTATED + 1 + groups.size);
    this.smoothing = groups.get(name)!;
  }

  private skip(what: string, line: number): void {
    if (this.skipped.size < MOST_WARNINGS && !this.skipped.has(what)) this.skipped.set(what, line);
  }

  private limit(count: number, limit: number, things: string): void {
    if (count > limit) throw limitError(limit, things, { url: this.scanner.url, line: this.scanner.line });
  }
}

function notAStatement(word: string): string {
  if (word.startsWith('<')) {
    return 'This is an HTML or XML page, not an OBJ file. Check the URL: servers often answer a wrong one with a page.';
  }
  return `${quote(word)} is not an OBJ statement. Check that the file is OBJ text in UTF-8, not UTF-16 or a binary format.`;
}
