/** A name without its trailing comment. A `#` is often part of the name, as in `Material #1`. */
export function withoutComment(text: string): string {
  // Exporters leave the NUL of a C string, and text pasted from a web page has non-breaking spaces.
  const plain = text.replaceAll('\0', ' ').replaceAll('\u00a0', ' ');
  return plain.replace(/(^|\s)#(\s+[^\s\d].*|\s*)$/s, '').trim();
}

/** A key that is equal for names that differ only in case, white space, Unicode form or a trailing comment. */
export function looseName(name: string): string {
  return name
    .replace(/\s#[^\d\s].*/, '')
    .replace(/[\s_]+/g, ' ')
    .trim()
    .normalize()
    .toLowerCase();
}

export function unquoted(text: string): string {
  return text.replace(/^"(.*)"$/, '$1');
}

/** The files of one `mtllib` statement. It splits at white space only after `.mtl`, because names contain spaces too. */
export function libraryPaths(text: string): string[] {
  const pieces = withoutComment(text).split(/(?<=\.mtl"?)\s+/i);
  const comment = pieces.findIndex((piece) => piece.startsWith('#') && !/\.mtl$/i.test(piece));
  return (comment < 0 ? pieces : pieces.slice(0, comment)).map(unquoted).filter((path) => path !== '');
}
