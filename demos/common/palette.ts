/** The racer's colours, which all the scenery shares. */
export const ORANGE = '#f2601e';
export const CREAM = '#e9e2d4';
export const NAVY = '#28324c';
export const SLATE = '#66738f';
export const STEEL = '#a9b3c4';
export const TEAL = '#1f8ca3';
export const AMBER = '#ffa51f';
export const CYAN = '#18c8ff';
export const PINK = '#ff3d8b';
