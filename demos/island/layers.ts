/** What the player sees. */
export const WORLD = 1;
/** What the minimap shows. */
export const MAP = 2;
/** What stops the camera and shots. */
export const SOLID = 4;
