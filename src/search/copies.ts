import { duplicateKey, versionKey } from '../conllu/identity';
import type { PlacedSentence } from '../conllu/sentence';
import { isReleaseFile } from '../conllu/treebanks';
import { hashText } from '../trees/random';

/** One annotation of a sentence, where it was first met. */
interface Version {
  readonly hash: number;
  readonly path: string;
  readonly line: number;
  isReleased: boolean;
}

/** That some sentences are annotated differently in different files. */
export interface Divergence {
  readonly message: string;
  /** The folder, or else a file, of the versions that differ from the released ones. */
  readonly drafts: string | undefined;
}

/** Tells which sentences of a treebank are copies of an earlier one, and which differ from one in another file. */
export class Copies {
  /** By `versionKey`. A sentence without an id is nobody's copy. */
  private readonly versions = new Map<number, Version[]>();

  /** @param keepsAll For changing files, where every copy must be changed. */
  constructor(private readonly keepsAll: boolean) {}

  /** Notes a sentence, and answers whether to leave it out as a copy. */
  add(path: string, { sentence, line }: PlacedSentence): boolean {
    const name = versionKey(sentence);
    if (name === undefined) return false;
    const [key, hash] = [name, duplicateKey(sentence)].map(hashText);
    const known = this.versions.get(key) ?? [];
    const same = known.find((version) => version.hash === hash);
    if (same) same.isReleased ||= isReleaseFile(path);
    else this.versions.set(key, [...known, { hash, path, line, isReleased: isReleaseFile(path) }]);
    return same !== undefined && !this.keepsAll;
  }

  get divergence(): Divergence | undefined {
    const differing = [...this.versions.values()].filter((versions) =>
      versions.some(({ path }) => path !== versions[0].path),
    );
    if (differing.length === 0) return undefined;
    const places = differing[0].map(({ path, line }) => `${path}:${line + 1}`).slice(0, 2);
    const count = differing.length.toLocaleString('en');
    const subject = differing.length === 1 ? '1 sentence has' : `${count} sentences have`;
    return {
      message: `${subject} copies whose annotation differs, as at ${places.join(' and ')}. Each copy counts.`,
      drafts: draftsAmong(differing),
    };
  }
}

function draftsAmong(differing: readonly Version[][]): string | undefined {
  const versions = differing.filter((some) => some.some(({ isReleased }) => isReleased)).flat();
  const drafts = versions.filter(({ isReleased }) => !isReleased).map(({ path }) => path);
  if (drafts.length === 0) return undefined;
  const folder = drafts.reduce(sharedStart).replace(/[^\\/]*$/, '');
  const holdsMore = versions.some(({ path, isReleased }) => isReleased && path.startsWith(folder));
  return holdsMore ? drafts[0] : folder.slice(0, -1);
}

function sharedStart(a: string, b: string): string {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return a.slice(0, length);
}
