import type { Mesh } from '../../scene/mesh.js';
import { Node } from '../../scene/node.js';
import type { Part } from './obj-data.js';

interface PartMesh {
  part: Pick<Part, 'object' | 'group'>;
  mesh: Mesh;
}

/** Puts objects under `root`, and groups under their objects. One that is a single mesh needs no other node. */
export function buildTree(root: Node, meshes: PartMesh[], level: 'object' | 'group' = 'object'): void {
  for (const [name, members] of groupBy(meshes, ({ part }) => part[level])) {
    const [{ part, mesh }] = members;
    // Exporters often repeat an object's name as its only group.
    const isUnnamed = name === '' || (level === 'group' && name === part.object);
    const hasGroup = level === 'object' && part.group !== '' && part.group !== name;
    if (members.length === 1 && !hasGroup) {
      root.add(mesh).name = isUnnamed ? '' : name;
      continue;
    }
    const node = isUnnamed ? root : root.add(new Node({ name }));
    if (level === 'object') buildTree(node, members, 'group');
    else for (const member of members) node.add(member.mesh);
  }
}

/** In the order in which the keys first come. */
export function groupBy<T, Key>(items: T[], keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(item);
  }
  return groups;
}
