const [PALETTE_RLE, GREY_RLE] = [9, 11];
const FROM_TOP_LEFT = 0x20;
const LONGEST_PACKET = 128;

/**
 * A run-length encoded TGA file of `byteAt(column, row)`. That is a level of grey or, with a `palette` of
 * colours from 0 to 1, an index into it.
 */
export function encodeTGA(width, height, byteAt, palette = []) {
  const header = Buffer.alloc(18);
  header[2] = GREY_RLE;
  if (palette.length > 0) {
    header.set([1, PALETTE_RLE], 1);
    header.writeUInt16LE(palette.length, 5);
    header[7] = 24;
  }
  header.writeUInt16LE(width, 12);
  header.writeUInt16LE(height, 14);
  header.set([8, FROM_TOP_LEFT], 16);
  const colors = palette.flatMap((color) => color.toReversed().map((value) => Math.round(255 * value)));
  const rows = Array.from({ length: height }, (_, row) =>
    packets(Array.from({ length: width }, (_, column) => Math.round(byteAt(column, row)))),
  );
  return Buffer.concat([header, Buffer.from(colors), ...rows]);
}

function packets(row) {
  const bytes = [];
  const startsRun = (at) => row[at] === row[at + 1] && row[at] === row[at + 2];
  for (let start = 0, end = 1; start < row.length; start = end++) {
    const limit = Math.min(start + LONGEST_PACKET, row.length);
    if (startsRun(start)) {
      while (end < limit && row[end] === row[start]) end++;
      bytes.push(0x80 + end - start - 1, row[start]);
    } else {
      while (end < limit && !startsRun(end)) end++;
      bytes.push(end - start - 1, ...row.slice(start, end));
    }
  }
  return Buffer.from(bytes);
}
