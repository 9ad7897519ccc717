/** The bytes of a model that is imported `with { type: 'bytes' }`. */
declare module '*.glb' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
