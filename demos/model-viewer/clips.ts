import { AnimationPlayer, type AnimationClip, type Model } from 'scengine-ts';
import { motion } from '../common/pacing.js';

/** In seconds. */
const FADE = 0.4;

/** Lists a model's clips, and gives the player of the one that is picked. The first plays by itself. */
export function offerClips(model: Model): AnimationPlayer {
  const player = new AnimationPlayer(model);
  const first = motion ? model.animations[0] : undefined;
  if (first) player.play(first);

  const choice = (name: string, clip?: AnimationClip): HTMLElement => {
    const input = Object.assign(document.createElement('input'), {
      type: 'radio',
      name: 'clip',
      checked: clip === first,
    });
    // By clip and not by name, as two clips of a file may share one.
    input.addEventListener('change', () =>
      clip ? player.play(clip, { fade: FADE }) : player.stop({ fade: FADE }),
    );
    const label = document.createElement('label');
    label.append(input, name);
    return label;
  };
  const choices = model.animations.map((clip) => choice(`${clip.name}, ${clip.duration.toFixed(1)} s`, clip));
  document.querySelector('#clips div')!.replaceChildren(choice('Rest pose'), ...choices);
  document.getElementById('clips')!.hidden = choices.length === 0;
  return player;
}
