/** The arguments that make Chromium draw with each driver. The first two are software, and alike on any machine. */
export const DRIVERS = {
  swiftshader: ['--use-angle=swiftshader'],
  mesa: ['--use-gl=angle', '--use-angle=gl-egl', '--ignore-gpu-blocklist', '--enable-gpu'],
  gpu: ['--ignore-gpu-blocklist', '--enable-gpu'],
};
