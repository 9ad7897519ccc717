/*
 * Every shape is a `Geometry`, so every bundle holds that class. Only one that a user or a loader makes can have joints or
 * morphs. They get the class through the constant here, which is what brings in the code that poses meshes.
 */
import { Geometry as GeometryClass } from '../../resources/geometry.js';
import { registerFeature } from '../../render/view/feature.js';
import { Poses } from '../../scene/poses.js';
import { MeshPose } from './mesh-pose.js';
import { Skinning } from './skinning.js';

registerFeature(Skinning);
Poses.Pose = MeshPose;

export const Geometry = GeometryClass;
export type Geometry = GeometryClass;
