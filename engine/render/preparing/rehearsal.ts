import type { Owner } from '../../core/checks.js';
import type { Shader } from '../../shader/shader.js';

/** What passes and effects turn out to need when they are gone through without drawing. */
export class Rehearsal {
  readonly shaders = new Map<Shader, Owner>();
  needsSurfaces = false;

  /** Sets a shader compiling. */
  add(shader: Shader, owner: Owner): void {
    if (shader.start()?.recipe.readsSurfaces) this.needsSurfaces = true;
    this.shaders.set(shader, owner);
  }
}
