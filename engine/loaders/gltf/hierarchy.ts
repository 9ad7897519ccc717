import type { GLTFFile } from './gltf-file.js';

/** The nodes to make, by their index. */
interface Hierarchy {
  /** Parents before their children. */
  order: number[];
  parents: Map<number, number>;
  /** The nodes of the default scene. The others are made only because they are its joints, or their ancestors. */
  shown: Set<number>;
}

/** Works out the default scene's tree, or with no scenes that of all nodes. Nothing recurses, so depth has no limit. */
export function readHierarchy(file: GLTFFile): Hierarchy {
  const { nodes = [], scenes, scene = 0, skins } = file.json;
  file.spend('nodes', nodes.length);
  const children = nodes.map((node) => [...new Set(node.children)]);
  refuseCycles(file, children);
  const parents = parentsOf(file, children);

  const tops = [...nodes.keys()].filter((node) => !parents.has(node));
  const listed = new Set(scenes?.length ? scenes[scene].nodes : tops);
  // Some exporters list a child node among a scene's roots. It stays a root, unless it is also reached from another root.
  const reached = new Set(listed);
  for (const node of reached) for (const child of children[node]) reached.add(child);
  const roots = [...listed].filter((node) => !reached.has(parents.get(node) ?? -1));
  for (const root of roots) parents.delete(root);

  const wanted = new Set(reached);
  const usedSkins = new Set([...reached].flatMap((node) => nodes[node].skin ?? []));
  for (const skin of usedSkins) for (const joint of skins![skin].joints) wanted.add(joint);
  for (const node of wanted) if (parents.has(node)) wanted.add(parents.get(node)!);

  const order = new Set([...roots, ...tops.filter((node) => wanted.has(node))]);
  for (const node of order) for (const child of children[node]) if (wanted.has(child)) order.add(child);
  return { order: [...order], parents, shown: reached };
}

function parentsOf(file: GLTFFile, children: number[][]): Map<number, number> {
  const parents = new Map<number, number>();
  children.forEach((list, parent) => {
    for (const child of list) {
      if (parents.has(child)) {
        throw file.fault(
          `${nodeLabel(file, child)} has two parents, nodes ${parents.get(child)} and ${parent}`,
        );
      }
      parents.set(child, parent);
    }
  });
  return parents;
}

/** A depth-first search that meets a node on its own path has found a cycle. */
function refuseCycles(file: GLTFFile, children: number[][]): void {
  const walked = new Uint32Array(children.length);
  const isOnPath = new Uint8Array(children.length);
  for (const start of children.keys()) {
    const path = [start];
    while (path.length > 0) {
      const node = path.at(-1)!;
      const child = children[node][walked[node]++];
      isOnPath[node] = child === undefined ? 0 : 1;
      if (child === undefined) path.pop();
      else if (!isOnPath[child]) path.push(child);
      else throw file.fault(`The nodes form a cycle: ${nodeLabel(file, child)} lies under itself`);
    }
  }
}

export function nodeLabel(file: GLTFFile, index: number): string {
  const { name } = file.json.nodes![index];
  return `nodes[${index}]${name ? ` "${name}"` : ''}`;
}
