import { URI, Utils } from 'vscode-uri';

/**
 * A file's one address, as `URI.toString` spells it. That writes a drive letter in lower case, so
 * `/C:/a` and `/c:/a`, which VS Code mixes on Windows, are equal as strings.
 */
export type Uri = string;

/** @param path Absolute. */
export function uriOfPath(path: string): Uri {
  return URI.file(path).toString();
}

export function fileSystemPath(uri: Uri): string {
  return URI.parse(uri).fsPath;
}

/** With forward slashes, and not escaped. */
export function pathOf(uri: Uri): string {
  return URI.parse(uri).path;
}

export function withPath(uri: Uri, path: string): Uri {
  return URI.parse(uri).with({ path }).toString();
}

export function schemeOf(uri: Uri): string {
  return uri.slice(0, uri.indexOf(':'));
}

export function nameOf(uri: Uri): string {
  return Utils.basename(URI.parse(uri));
}

export function folderOf(uri: Uri): Uri {
  return Utils.dirname(URI.parse(uri)).toString();
}

export function joined(folder: Uri, ...names: string[]): Uri {
  return Utils.joinPath(URI.parse(folder), ...names).toString();
}

/** @param path Absolute, or relative to the folder, with either kind of slash. */
export function resolved(folder: Uri, path: string): Uri {
  const slashed = path.replaceAll('\\', '/').replace(/^[a-z]:\//i, '/$&');
  return Utils.resolvePath(URI.parse(folder), slashed).toString();
}

/** The folders that hold a file, from its own up to the root. */
export function* foldersAbove(uri: Uri): Generator<Uri> {
  for (let inner = uri; folderOf(inner) !== inner; inner = folderOf(inner)) yield folderOf(inner);
}

/** The way down from a folder: '' for the folder itself, and undefined for what lies outside it. */
export function pathBelow(folder: Uri, uri: Uri): string | undefined {
  if (uri === folder) return '';
  const start = folder.replace(/\/?$/, '/');
  return uri.startsWith(start) ? decodeURIComponent(uri.slice(start.length)) : undefined;
}
