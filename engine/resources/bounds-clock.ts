/**
 * Ticks whenever any geometry or material changes what it bounds. A scene compares it with its last reading
 * to learn that it must look, so resources need no list of their scenes, which would keep dropped ones alive.
 */
export const boundsClock = { ticks: 0 };
