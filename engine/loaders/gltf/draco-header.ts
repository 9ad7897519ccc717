const HEADER_BYTES = 11;
const EDGEBREAKER = 1;
const HAS_METADATA = 0x80;

/**
 * The counts that a mesh states in Draco's bitstream 2.2, which glTF uses, so that it can be refused before
 * it is decoded. `null` if the bytes are not such a stream, which the decoder then refuses.
 */
export function statedSize(bytes: Uint8Array): { vertices: number; triangles: number } | null {
  const [major, minor, , method, , flags] = bytes.subarray(5, HEADER_BYTES);
  if (major !== 2 || minor !== 2) return null;
  const cursor = new Cursor(bytes);
  if (flags & HAS_METADATA) skipMetadata(cursor);
  // An Edgebreaker mesh starts with a byte for its traversal type.
  if (method === EDGEBREAKER) cursor.at++;
  const [first, second] = [cursor.count(), cursor.count()];
  return method === EDGEBREAKER
    ? { vertices: first, triangles: second }
    : { vertices: second, triangles: first };
}

/** Past the end it reads zeros. */
class Cursor {
  at = HEADER_BYTES;
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get isDone(): boolean {
    return this.at >= this.#bytes.length;
  }

  /** A varint: seven bits a byte, lowest first. */
  count(): number {
    let count = 0;
    for (let weight = 1; weight <= 2 ** 28; weight *= 128) {
      const byte = this.#bytes[this.at++] ?? 0;
      count += weight * (byte & 127);
      if (!(byte & 128)) break;
    }
    // The decoder keeps 32 bits.
    return count >>> 0;
  }

  skipName(): void {
    this.at += 1 + (this.#bytes[this.at] ?? 0);
  }
}

/** Metadata is a list of attribute ids, each with a tree of entries, and then one tree for the mesh. */
function skipMetadata(cursor: Cursor): void {
  for (let attributes = cursor.count(); attributes > 0 && !cursor.isDone; attributes--) {
    cursor.count();
    skipTree(cursor);
  }
  skipTree(cursor);
}

function skipTree(cursor: Cursor): void {
  for (let branches = skipEntries(cursor); branches > 0 && !cursor.isDone; branches--) {
    cursor.skipName();
    branches += skipEntries(cursor);
  }
}

/** Returns how many named branches follow. */
function skipEntries(cursor: Cursor): number {
  for (let entries = cursor.count(); entries > 0 && !cursor.isDone; entries--) {
    cursor.skipName();
    const valueBytes = cursor.count();
    cursor.at += valueBytes;
  }
  return cursor.count();
}
