/*
 * Every built-in shape is a `Geometry`, so every bundle holds that class. But only geometries from users and
 * loaders can have joints or morphs. They import the class from here, and that import brings in the skinning
 * code.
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
