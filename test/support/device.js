/** What the browser tests run on: one of .config/devices.mjs. */
export const DEVICE = import.meta.env.SCENGINE_DEVICE;

/** Without float targets, light is clipped at 1. Tests of brighter light are excused there, and no others. */
export const CLIPS_LIGHT = DEVICE === 'minimal';

/** Both of these draw with Mesa's software driver. */
export const IS_LLVMPIPE = DEVICE === 'mesa' || DEVICE === 'firefox';
