/*
 * The links between nodes. Children form a list, so that removal takes constant time among any number of
 * siblings. The first child's `_previous` is the last child. Nothing here recurses, so depth has no limit.
 */
import type { Node } from './node.js';

export function link(parent: Node, child: Node): void {
  const first = parent._firstChild;
  child._parent = parent;
  child._previous = first ? first._previous : child;
  if (first) {
    first._previous!._next = child;
    first._previous = child;
  } else {
    parent._firstChild = child;
  }
  parent._children = null;
}

export function unlink(child: Node): void {
  const parent = child._parent;
  if (!parent) return;
  (child._next ?? parent._firstChild!)._previous = child._previous;
  if (parent._firstChild === child) parent._firstChild = child._next;
  else child._previous!._next = child._next;
  child._parent = child._previous = child._next = null;
  parent._children &&= parent._children.without(child);
}

/** The node after `node` in a depth-first walk of `root`'s branch, parents first. */
export function following(node: Node, root: Node): Node | null {
  return node._firstChild ?? followingBranch(node, root);
}

/** As {@link following}, but passing over `node`'s descendants. */
export function followingBranch(node: Node, root: Node): Node | null {
  for (let above = node; above !== root; above = above._parent!) {
    if (above._next) return above._next;
  }
  return null;
}

/** Whether `node` is `root` or lies under it. */
export function isInBranch(node: Node, root: Node): boolean {
  // Without this, building a long chain would walk it again for every link.
  if (!root._firstChild) return node === root;
  for (let above: Node | null = node; above; above = above._parent) {
    if (above === root) return true;
  }
  return false;
}
