/** A `.glsl` file is imported as its text. */
declare module '*.glsl' {
  const source: string;
  export default source;
}
