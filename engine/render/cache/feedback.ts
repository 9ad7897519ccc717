import { EngineError } from '../../core/errors.js';
import type { Texture } from '../../resources/texture.js';
import { NestedSource } from '../nested-source.js';
import type { Renderer } from '../view/renderer.js';

/** Tells, once for each framebuffer, if the one whose `texture` is about to be sampled is being drawn into. */
export function checkFeedback({ drawing, services: { problems } }: Renderer, texture: Texture): void {
  const { source } = texture;
  // A view texture is made to see itself.
  if (texture instanceof NestedSource) return;
  for (let i = 0; i < drawing.length; i++) {
    const { view, _framebuffer: framebuffer } = drawing[i];
    if ((framebuffer?._cube ?? framebuffer) !== source || !problems.isFirstMention(source)) continue;
    const message =
      `${view}: it draws into ${source}, which a mesh, shadow, background or effect of its own samples, and that ` +
      'gives the last picture. Leave the mesh out with layers, use a ViewTexture, or draw into two framebuffers in turn.';
    problems.announce(new EngineError('FEEDBACK', message));
  }
}
