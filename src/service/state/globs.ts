import picomatch from 'picomatch/posix';
import { pathBelow, type Uri } from '../../host/uri';

/** Tells whether a file, or a folder that holds it, is named by one of some paths or globs below `base`. */
export function matcherOf(base: Uri, globs: readonly string[]): (uri: Uri) => boolean {
  const plain = globs.map((glob) => glob.replaceAll('\\', '/').replace(/^\.\/|\/$/g, ''));
  const isMatch = picomatch(plain.filter(Boolean), { dot: true, nonegate: true });
  return (uri) => stepsTo(base, uri).some((path) => isMatch(path));
}

/** `a`, `a/b` and `a/b/c`. None for what lies outside `base`. */
export function stepsTo(base: Uri, uri: Uri): string[] {
  const names = pathBelow(base, uri)?.split('/').filter(Boolean) ?? [];
  return names.map((_, index) => names.slice(0, index + 1).join('/'));
}
