import RAPIER from '@dimforge/rapier3d-compat';
import { Line, type Mesh } from 'scengine-ts';

/** Half the height of the character's capsule, which is that of its middle above its feet. */
const HALF_HEIGHT = 0.55;
const RADIUS = 0.3;

/** The still world as Rapier's colliders, and one character who walks among them. */
export class Physics {
  /** Rapier's own picture of its colliders. */
  readonly outlines = new Line({ mode: 'segments', visible: false });
  readonly #world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  readonly #controller = this.#world.createCharacterController(0.02);
  readonly #character = this.#world.createCollider(RAPIER.ColliderDesc.capsule(HALF_HEIGHT - RADIUS, RADIUS));

  static async create(): Promise<Physics> {
    await RAPIER.init();
    return new Physics();
  }

  private constructor() {
    this.#controller.enableAutostep(0.35, 0.1, false);
    this.#controller.enableSnapToGround(0.3);
    this.#controller.setMaxSlopeClimbAngle(0.9);
  }

  addSurface(mesh: Mesh): void {
    this.#world.createCollider(
      RAPIER.ColliderDesc.trimesh(worldPositionsOf(mesh), new Uint32Array(mesh.geometry.indices!)),
    );
  }

  addConvex(mesh: Mesh): void {
    this.#world.createCollider(RAPIER.ColliderDesc.convexHull(worldPositionsOf(mesh))!);
  }

  addPost([x, y, z]: readonly number[], radius: number, height: number): void {
    this.#world.createCollider(
      RAPIER.ColliderDesc.cuboid(radius, height / 2, radius).setTranslation(x, y + height / 2, z),
    );
  }

  /** Where feet at `from` get to if they try to move by an offset, and whether they then stand on something. */
  walk(from: readonly number[], [x, y, z]: readonly number[]): { feet: number[]; isGrounded: boolean } {
    this.#character.setTranslation({ x: from[0], y: from[1] + HALF_HEIGHT, z: from[2] });
    this.#world.step();
    this.#controller.computeColliderMovement(this.#character, { x, y, z });
    const moved = this.#controller.computedMovement();
    return {
      feet: [from[0] + moved.x, from[1] + moved.y, from[2] + moved.z],
      isGrounded: this.#controller.computedGrounded(),
    };
  }

  /** Outlines the colliders within some metres of the character. The terrain's would hide the rest. */
  outline(reach: number): void {
    const { x, z } = this.#character.translation();
    const isShown = (collider: RAPIER.Collider): boolean => {
      const place = collider.translation();
      const type = collider.shapeType();
      return (
        type === RAPIER.ShapeType.ConvexPolyhedron ||
        (type !== RAPIER.ShapeType.TriMesh && Math.hypot(place.x - x, place.z - z) < reach)
      );
    };
    const { vertices, colors } = this.#world.debugRender(undefined, isShown);
    this.outlines.points = vertices;
    this.outlines.colors = colors;
  }
}

function worldPositionsOf(mesh: Mesh): Float32Array {
  const m = mesh.getWorldMatrix();
  return mesh.geometry.positions.map((_, i, own) => {
    const [axis, at] = [i % 3, i - (i % 3)];
    return m[axis] * own[at] + m[4 + axis] * own[at + 1] + m[8 + axis] * own[at + 2] + m[12 + axis];
  });
}
