import { isReleaseFile } from '../../conllu/treebanks';
import { languageOfFile } from '../../conllu/validation';
import type { Finding } from '../finding';
import type { RepositoryCode } from './codes';
import type { Contents } from './contents';
import { fileOfPart, NAME_RULE, partOf, readRepositoryName, type Part } from './names';
import { README_NAMES, readmeFaults } from './readme';
import { rejection } from './rejection';

export const UNRELEASED = 'not-to-release';
const [LICENSE, CONTRIBUTING] = ['LICENSE.txt', 'CONTRIBUTING.md'];
const CONTRIBUTING_SHA256 = '042512241e1d9db521e7ca59f727b9a37c4b5bad12067d29ee29a3cc5606580b';

/** The files that only their owners can supply, each with where to get it. */
export const TO_FETCH: Readonly<Record<string, string>> = {
  [LICENSE]: 'the text of the licence that the README names',
  [CONTRIBUTING]: 'an unchanged copy from the dev branch of any UD treebank',
};
export const PROSE_FILES = [...README_NAMES, LICENSE, CONTRIBUTING];
const TOLERATED = ['stats.xml', '.git', '.gitignore', '.gitattributes', '.travis.yml', UNRELEASED];

// UD grants these by name: a train file in pieces, and a script that restores a withheld text.
const WITH_PIECES = /^UD_(Czech-PDTC|German-HDT|Russian-(SynTagRus|Taiga))$/;
const WITH_SCRIPT =
  /^UD_(Arabic-NYUAD|English-(ESL|GUMReddit)|Hindi_English-HIENCS|Japanese-(KTC|BCCWJ(LUW)?))$/;
const SCRIPT = /^(merge.*|get_text\.py|crawl_tweets\.py)$/;

/** The top folder of a UD repository. */
export class Root {
  /** The code of the language that UD validates it as. */
  readonly language: string;
  private readonly code: string;

  constructor(
    readonly name: string,
    /** Of its files and folders. */
    readonly names: readonly string[],
  ) {
    const naming = readRepositoryName(name);
    const sample = names.filter(isReleaseFile).sort().at(-1) ?? '';
    this.language = naming?.language ?? languageOfFile(sample) ?? 'xx';
    const treebank = naming?.treebank ?? /_(.*?)-ud-/.exec(sample)?.[1] ?? 'name';
    this.code = `${this.language}_${treebank}`;
  }

  fileOf(part: Part): string {
    return fileOfPart(this.code, part);
  }

  /** Undefined for a file that UD does not release, though it may look like one. */
  partOf(file: string): Part | undefined {
    const part = partOf(file);
    const whole = WITH_PIECES.test(this.name) ? file.replace(/(?<=-train)-[-\w]+/, '') : file;
    return part && whole === this.fileOf(part) ? part : undefined;
  }

  /**
   * Each with the name of its file, which may be missing.
   * @param prose The texts of the README, the licence and CONTRIBUTING.md, by their names.
   */
  async faults(
    prose: ReadonlyMap<string, string>,
    contents: Contents,
  ): Promise<[string, Finding][]> {
    const faults: [string, Finding][] = [];
    const reject = (file: string, code: RepositoryCode, message: string, line = 0): number =>
      faults.push([file, rejection(code, message, { line })]);
    const has = (part: Part): boolean => this.names.some((file) => this.partOf(file) === part);
    const [readme, second] = README_NAMES.filter((file) => prose.has(file));

    if (!readRepositoryName(this.name))
      reject(readme ?? 'README.md', 'repository-name', `Rename ‘${this.name}’. ${NAME_RULE}.`);
    const needed: [string, boolean, string][] = [
      ['README.md', !readme, 'with a summary, a changelog and the metadata'],
      [LICENSE, !prose.has(LICENSE), TO_FETCH[LICENSE]],
      [CONTRIBUTING, !prose.has(CONTRIBUTING), TO_FETCH[CONTRIBUTING]],
      [this.fileOf('test'), !has('test'), 'which every treebank needs'],
      [this.fileOf('train'), has('dev') && !has('train'), 'which a dev file needs'],
    ];
    for (const [file, isMissing, what] of needed)
      if (isMissing) reject(file, 'missing-file', `Add ${file}, ${what}.`);

    if (second) reject(readme, 'extra-file', `Keep ${readme} or ${second}, not both.`);
    for (const file of this.names.filter((one) => !this.allows(one))) {
      const part = /\.conll/.test(file) && partOf(file);
      const remedy = part ? `Its ${part} file is ${this.fileOf(part)}` : `Move it to ${UNRELEASED}`;
      reject(file, 'extra-file', `UD allows no ‘${file}’ at a repository’s root. ${remedy}.`);
    }

    for (const [file, text] of prose) {
      const line = text.split('\n').findIndex((one) => one.includes('\r'));
      if (line >= 0) reject(file, 'file-form', 'End all lines in LF. This one has a CR.', line);
      if (file === readme) for (const one of readmeFaults(text, contents)) faults.push([file, one]);
      if (file === CONTRIBUTING && (await sha256(text)) !== CONTRIBUTING_SHA256)
        reject(file, 'contributing-text', `UD prescribes this text. Put ${TO_FETCH[file]} here.`);
    }
    return faults;
  }

  private allows(file: string): boolean {
    if (WITH_SCRIPT.test(this.name) && SCRIPT.test(file)) return true;
    return [...PROSE_FILES, ...TOLERATED].includes(file) || this.partOf(file) !== undefined;
  }
}

async function sha256(text: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
