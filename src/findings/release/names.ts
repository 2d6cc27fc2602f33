export const PARTS = ['train', 'dev', 'test'] as const;
export type Part = (typeof PARTS)[number];

export const NAME_RULE =
  'UD names a repository like UD_Old_Irish-Glosses: letters and _ in the language, and only letters in the treebank';

/** What the name of a repository prescribes for its release files. */
export interface Naming {
  /** Such as `ga`. Known only for a language with a code of two letters. */
  readonly language: string | undefined;
  /** In lower case. */
  readonly treebank: string;
}

/** Undefined for a name that UD does not allow. */
export function readRepositoryName(name: string): Naming | undefined {
  const [, language, treebank] = /^UD_([A-Za-z_]+)-([A-Za-z]+)$/.exec(name) ?? [];
  return treebank ? { language: codeOf(language), treebank: treebank.toLowerCase() } : undefined;
}

/** @param code Such as `ga_idt`. */
export function fileOfPart(code: string, part: Part): string {
  return `${code}-ud-${part}.conllu`;
}

export function partOf(fileName: string): Part | undefined {
  return /(?:^|[-._])(train|dev|test)(?!.*(?:train|dev|test))[-.]/.exec(fileName)?.[1] as Part;
}

/** The platform's names agree with UD's for codes of two letters. Of three they need not: Ga is two languages. */
function codeOf(language: string): string | undefined {
  const names = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  return letters
    .flatMap((first) => letters.map((second) => first + second))
    .filter((code) => names.of(code) === language.replaceAll('_', ' '))
    .find((code) => new Intl.Locale(code).language === code);
}
