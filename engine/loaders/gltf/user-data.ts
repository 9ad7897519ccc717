import { copyUserData, type UserData } from '../../core/user-data.js';
import type { GLTFFile } from './gltf-file.js';

interface Annotated {
  extras?: unknown;
  extensions?: { KHR_xmp_json_ld?: { packet: number } };
}

/** Gives an object the `extras` and the XMP packets of the parts of the file that it stands for. Later ones win. */
export function annotate(
  file: GLTFFile,
  target: { userData: UserData },
  ...parts: (Annotated | undefined)[]
): void {
  for (const { extras, extensions } of parts.filter((part) => part !== undefined)) {
    const packet = extensions?.KHR_xmp_json_ld?.packet;
    const isObject = typeof extras === 'object' && !Array.isArray(extras);
    if (extras !== undefined) target.userData = { ...target.userData, ...(isObject ? extras : { extras }) };
    if (packet !== undefined) target.userData.xmp = file.json.extensions!.KHR_xmp_json_ld!.packets![packet];
  }
  // Several nodes may stand for one part, and must not share its nested objects.
  copyUserData(target, target);
}
