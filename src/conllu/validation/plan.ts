import type { Sentence } from '../sentence';
import { isReleaseFile } from '../treebanks';
import type { CheckedLanguage } from './check-sentence';
import { CODES, type Code, type Level, type ViolationSeverity } from './codes';
import { hasFeatures } from './features';
import { languageOfFile, unregisteredLanguage, type LanguageData } from './language';
import { listChoices } from './report';
import { schemeOf, UD, type DeclaredScheme, type Scheme, type SchemeName } from './scheme';

export type ReportedSeverity = ViolationSeverity | 'info' | 'hint';

export interface ValidationOptions {
  /** The highest level to check. Default: 5 with `languageData`, otherwise 3. */
  readonly level?: Level;
  /** Codes that are never reported. */
  readonly silenced?: readonly string[];
  /** By code, where it is not the test's own. */
  readonly severities?: Readonly<Record<string, ReportedSeverity | 'off'>>;
  /** From the user's copy of the official validator's `data` folder. */
  readonly languageData?: LanguageData;
  /** An ISO code such as `en`. Default: from the file name. */
  readonly language?: string;
  /**
   * What the file is known to follow, such as `ud` for one that was UD at an earlier revision.
   * Default: `ud` for a file named like a release's, otherwise what its first sentences look like.
   */
  readonly scheme?: DeclaredScheme;
  /** Holds the file to UD whatever it looks like, as a release must be. */
  readonly strict?: boolean;
}

/** What was really checked. */
export interface Coverage {
  readonly level: Level;
  readonly scheme: SchemeName;
  /** The language whose lists were used, at levels 4 and 5. */
  readonly language?: string;
  readonly unparsedSentences: number;
  /** One sentence for the user, such as "Checked at level 3 of 5." */
  readonly description: string;
}

/** The tests that apply to one file, given the options and the file's first sentences. */
export class Plan {
  readonly language: CheckedLanguage | undefined;
  readonly isStrict: boolean;
  readonly startsWithFeatures: boolean;
  private readonly scheme: Scheme;
  private readonly level: Level;
  private readonly silenced: ReadonlySet<string>;
  private readonly severities: ValidationOptions['severities'];
  private readonly missingLanguage: string | undefined;

  constructor(name: string, options: ValidationOptions, sample: readonly Sentence[]) {
    const { languageData: data, language: code = languageOfFile(name) } = options;
    this.isStrict = options.strict ?? false;
    const known = options.scheme ?? (isReleaseFile(name) ? 'ud' : undefined);
    this.scheme = this.isStrict ? UD : schemeOf(sample, known);
    this.startsWithFeatures = sample.some(hasFeatures);
    this.silenced = new Set(options.silenced);
    this.severities = options.severities;
    this.level = Math.min(options.level ?? (data ? 5 : 3), this.scheme.highestLevel) as Level;
    if (this.level <= 3) return;

    const rules = code ? data?.get(code) : undefined;
    // The start of a name such as `new_texts.conllu` need not mean a language.
    const isMeant = this.isStrict || isReleaseFile(name) || options.language || options.level;
    if (!data)
      this.missingLanguage = 'levels 4 and 5 need the data folder of the official validator';
    else if (!code)
      this.missingLanguage = 'the file name does not tell the language, and none was given';
    else if (!rules) this.missingLanguage = `the validator's data has no language ‘${code}’`;

    if (data && code && (rules || isMeant))
      this.language = { rules: rules ?? unregisteredLanguage(code), data };
    else this.level = 3;
  }

  includes(code: Code): boolean {
    const { level, topic } = CODES[code];
    return (
      level <= this.level && !this.scheme.skippedTopics.includes(topic) && !this.silenced.has(code)
    );
  }

  severityOf(code: Code): ReportedSeverity {
    const given = this.severities?.[code];
    return given && given !== 'off' ? given : CODES[code].severity;
  }

  coverage(parsedSentences: number, unparsedSentences: number): Coverage {
    const { skippedTopics, reason, name } = this.scheme;
    const isUnparsed = parsedSentences === 0 && unparsedSentences > 0;
    const level = isUnparsed && this.level > 2 ? 2 : this.level;
    const language = level > 3 ? this.language?.rules.code : undefined;

    const notes: string[] = [];
    if (level > 1 && reason)
      notes.push(`no tests of ${listChoices(skippedTopics.map(nameOfTopic))}, because ${reason}`);
    if (level > 1 && isUnparsed) notes.push('no tests of trees, because no sentence is parsed yet');
    else if (level > 1 && unparsedSentences > 0) {
      notes.push(
        `${unparsedSentences} of ${parsedSentences + unparsedSentences} sentences not parsed yet`,
      );
    }
    if (this.missingLanguage) notes.push(this.missingLanguage);
    if (this.silenced.size > 0) notes.push(`silenced: ${[...this.silenced].join(', ')}`);

    const checked = `Checked at level ${level} of 5${language ? ` as ‘${language}’` : ''}`;
    return {
      level,
      scheme: name,
      language,
      unparsedSentences,
      description: `${[checked, ...notes].join('; ')}.`,
    };
  }
}

function nameOfTopic(topic: string): string {
  return topic === 'enhanced' ? 'enhanced graphs' : topic === 'tree' ? 'trees' : topic;
}
