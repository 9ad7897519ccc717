/** Blob and data URLs are whole files with no folder around them. */
export function isInline(url: string): boolean {
  return /^(blob|data):/i.test(url);
}

/** The URL to fetch for what a caller typed. A `%` that escapes nothing, and a `#` inside a file's name, are literal. */
export function requestURL(url: string | URL): string {
  if (typeof url !== 'string' || isInline(url)) return String(url);
  const escaped = url.replace(/%(?![\da-f]{2})/gi, '%25');
  const endsInName =
    !url.includes('?') &&
    /\.[a-z\d]+$/i.test(url) &&
    !/\.(obj|gltf|glb|ktx2|png|jpe?g|webp|tga|hdr)#/i.test(url);
  return endsInName ? escaped.replaceAll('#', '%23') : escaped;
}

/** The URL of a plain file path (not escaped, with forward slashes) that the file at `base` names. */
export function resolvePath(path: string, base: string): string {
  // A path that is not well-formed Unicode cannot come out of TextDecoder, so this does not throw.
  const escaped = path.split('/').map(encodeURIComponent).join('/');
  if (isInline(base)) return escaped;
  if (/^[a-z][a-z\d+.-]+:\//i.test(base) && URL.canParse(base)) return new URL(escaped, base).href;
  // A relative URL stays relative, for `fetch` to resolve as it did the first one.
  const [, host = '', basePath] = /^(\/\/[^/]*)?([^?#]*)/.exec(base)!;
  return host + joinPath(escaped, basePath);
}

/** `path`, starting from the folder of the file `base`, with `.` and `..` worked out. */
export function joinPath(path: string, base: string): string {
  const whole = path.startsWith('/') ? path : base.slice(0, base.lastIndexOf('/') + 1) + path;
  const kept: string[] = [];
  for (const segment of whole.split('/')) {
    if (segment === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (segment !== '.' && segment !== '') kept.push(segment);
  }
  return (whole.startsWith('/') ? '/' : '') + kept.join('/');
}

/** Text with its percent escapes undone. Stray percent signs stay. */
export function unescaped(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (run) => {
    const bytes = Uint8Array.from(run.slice(1).split('%'), (hex) => parseInt(hex, 16));
    return new TextDecoder().decode(bytes);
  });
}

/** The last part of a URL's path, as people read it. */
export function fileName(url: string): string {
  return isInline(url) ? '' : unescaped(url.split(/[?#]/)[0].split('/').at(-1)!);
}
