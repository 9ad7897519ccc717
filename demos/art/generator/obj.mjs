/**
 * The text of an OBJ file of parts. Each has a `name`, a `material`, a `loft`, and `uv(i, j)` with v downwards.
 * One that is `paired` is written twice, mirrored in x.
 */
export function encodeOBJ(header, parts) {
  const tables = { v: new Map(), vt: new Map(), vn: new Map() };
  const indexOf = (keyword, values, digits) => {
    const line = `${keyword} ${values.map((value) => Number(value.toFixed(digits))).join(' ')}`;
    if (!tables[keyword].has(line)) tables[keyword].set(line, tables[keyword].size + 1);
    return tables[keyword].get(line);
  };

  const facesOf = ({ loft, uv }, side) =>
    loft.quads().flatMap(([i, j]) => {
      const mirrored = ([x, y, z]) => [side * x, y, z];
      const corner = (cornerI, cornerJ) => {
        const [u, v] = uv(cornerI, cornerJ);
        return [
          indexOf('v', mirrored(loft.point(cornerI, cornerJ)), 3),
          indexOf('vt', [u, 1 - v], 5),
          indexOf('vn', mirrored(loft.normal(i, j, cornerI, cornerJ)), 2),
        ];
      };
      const [a, b, c, d] = [corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1)];
      const isReversed = loft.isInsideOut !== side < 0;
      return [isReversed ? [c, b, a] : [a, b, c], isReversed ? [d, c, a] : [a, c, d]]
        .filter((triangle) => new Set(triangle.map(([vertex]) => vertex)).size === 3)
        .map((triangle) => `f ${triangle.map((indices) => indices.join('/')).join(' ')}`);
    });

  // One object for each material, so that each is one mesh.
  const objects = [...new Set(parts.map((part) => part.material))].flatMap((material) => [
    `o ${material}`,
    `usemtl ${material}`,
    ...parts
      .filter((part) => part.material === material)
      .flatMap((part) => (part.paired ? [1, -1] : [1]).flatMap((side) => facesOf(part, side))),
  ]);
  return [...header, ...Object.values(tables).flatMap((table) => [...table.keys()]), ...objects, ''].join(
    '\n',
  );
}
