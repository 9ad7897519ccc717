const HEADER_BYTES = 11;
const EDGEBREAKER = 1;
const HAS_METADATA = 0x80;

/** The counts that a mesh states in Draco's bitstream 2.2, which glTF uses. `null` if they do not follow its header. */
export function statedSize(bytes: Uint8Array): { vertices: number; triangles: number } | null {
  const [major, minor, , method, , flags] = bytes.subarray(5, HEADER_BYTES);
  if (major !== 2 || minor !== 2 || flags & HAS_METADATA) return null;
  let at = method === EDGEBREAKER ? HEADER_BYTES + 1 : HEADER_BYTES;
  const readCount = (): number => {
    let count = 0;
    for (let weight = 1; weight <= 2 ** 28; weight *= 128) {
      const byte = bytes[at++];
      count += weight * (byte & 127);
      if (!(byte & 128)) break;
    }
    return count;
  };
  const [first, second] = [readCount(), readCount()];
  return method === EDGEBREAKER
    ? { vertices: first, triangles: second }
    : { vertices: second, triangles: first };
}
