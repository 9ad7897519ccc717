// A roofless dungeon laid out from a kit's files, as a level editor would save it. Rooms are 12 m square.
const ROOM = 12;
const TILE = 4;
const PROPS_IN_A_ROOM = 14;

export function layOut(files, { rooms = 12, seed = 1 } = {}) {
  const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const any = (list) => list[Math.floor(random() * list.length)];
  const named = (pattern) => files.filter((file) => pattern.test(file));
  const floors = named(/^floor_(tile|wood|dirt)_large/);
  const walls = named(/^wall(_arched|_cracked|_pillar|_scaffold|_shelves|_window_closed|_window_open)?\.glb/);
  const props = files.filter((file) => !/^(wall|floor|stairs)/.test(file));
  const placements = [];
  const put = (file, x, z, yaw) => placements.push({ file, position: [x, 0, z], yaw });

  for (let i = 0; i < rooms; i++)
    for (let j = 0; j < rooms; j++) {
      const x = ROOM * i;
      const z = ROOM * j;
      const floor = any(floors);
      for (const u of [-TILE, 0, TILE]) {
        for (const v of [-TILE, 0, TILE]) put(floor, x + u, z + v, 0);
        put(u ? any(walls) : 'wall_open_scaffold.glb', x + u, z - ROOM / 2, 0);
        put(any(walls), x - ROOM / 2, z + u, Math.PI / 2);
      }
      // Props keep clear of the aisle that the camera walks down.
      for (let k = 0; k < PROPS_IN_A_ROOM; k++) {
        put(
          any(props),
          x + (k % 2 ? 1 : -1) * (2.2 + 2.6 * random()),
          z + 9.5 * (random() - 0.5),
          2 * Math.PI * random(),
        );
      }
    }
  const aisle = ROOM * (rooms >> 1);
  const middle = (ROOM * rooms) / 2;
  const cameras = {
    // At eye height, where walls hide nearly everything.
    walk: (t) => ({
      position: [aisle, 1.7, 2 + 3 * t],
      target: [aisle + 6 * Math.sin(0.4 + t), 1.5, 12 + 3 * t],
    }),
    // From above, where nearly everything shows and is small.
    overview: (t) => ({
      position: [middle + 4 * t, 0.5 * middle, -0.35 * middle],
      target: [middle + 4 * t, 0, 0.7 * middle],
    }),
  };
  return { placements, cameras, sun: [-0.5, -1, 0.35] };
}
