import { invalid } from './checks.js';

/** @category Scene graph */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- What it holds is the program's own affair.
export type UserData = Record<string, any>;

/** Few objects have any, so it takes no field of a node. */
const byOwner = /* @__PURE__ */ new WeakMap<object, UserData>();

export function userDataOf(owner: object): UserData {
  if (!byOwner.has(owner)) byOwner.set(owner, {});
  return byOwner.get(owner)!;
}

export function setUserData(owner: object, data: UserData): void {
  if (typeof data !== 'object' || data === null) throw invalid(owner, 'userData', 'an object', data);
  byOwner.set(owner, data);
}

/** Plain objects and arrays are copied at any depth. Anything else, such as a node or a physics body, is shared. */
export function copyUserData(from: object, to: object): void {
  const data = byOwner.get(from);
  if (!data) return;
  const copies = new Map<UserData, UserData>([[data, { ...data }]]);
  for (const copy of copies.values()) {
    for (const [key, value] of Object.entries(copy)) {
      if (!Array.isArray(value) && (!value || Object.getPrototypeOf(value) !== Object.prototype)) continue;
      if (!copies.has(value)) copies.set(value, Array.isArray(value) ? [...value] : { ...value });
      copy[key] = copies.get(value);
    }
  }
  byOwner.set(to, copies.get(data)!);
}
