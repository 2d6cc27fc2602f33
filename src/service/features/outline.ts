import { cachedByIdentity } from '../../conllu/identity-cache';
import {
  sentenceId,
  sentenceText,
  type PlacedSentence,
  type Sentence,
} from '../../conllu/sentence';
import type { TreebankFile } from '../state/treebank';
import type { Workspace } from '../workspace';

const LONGEST_NAME = 80;
/** The editor asks for all that it was given again after each edit, so a larger file is given in part. */
const MOST_SENTENCES = 1000;
/** The part moves by this many sentences, and reaches at least as far beyond the cursor and the view. */
const STEP = 100;

/** Lines count from the sentence's first. */
export interface Heading {
  readonly text: string;
  readonly id: string;
  /** Where a fold starts: at `# text` if there is one, so that a folded sentence can still be read. */
  readonly foldLine: number;
  readonly lastLine: number;
  readonly lastCharacter: number;
}

/** The sentences that can be folded, and that the outline lists. */
export class Outline {
  constructor(private readonly workspace: Workspace) {}

  /** Which steps of a large file are given, or undefined for the whole file. */
  windowOf(file: TreebankFile): number[] | undefined {
    if (file.document.sentences.length <= MOST_SENTENCES) return undefined;
    const { view } = this.workspace;
    const { spot } = view;
    const near = view.blocksIn(file).concat(spot?.file === file ? spot.placed : []);
    const steps = near.flatMap(({ number }) => (number > 0 ? Math.floor((number - 1) / STEP) : []));
    const around = (steps.length > 0 ? steps : [0]).flatMap((step) => [step - 1, step, step + 1]);
    return [...new Set(around)].filter((step) => step >= 0).sort((a, b) => a - b);
  }

  of(file: TreebankFile): (readonly [PlacedSentence, Heading])[] {
    const { sentences } = file.document;
    const given = this.windowOf(file)?.flatMap((step) =>
      sentences.slice(step * STEP, (step + 1) * STEP),
    );
    return (given ?? sentences).map((placed) => [placed, headingOf(placed.sentence)]);
  }
}

const headingOf = cachedByIdentity((sentence: Sentence): Heading => {
  const text = sentenceText(sentence);
  const last = sentence.rows[sentence.rows.length - 1];
  return {
    text: text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME).toWellFormed()}…` : text,
    id: sentenceId(sentence) ?? '',
    foldLine: sentence.comments.find(({ source }) => /^#\s*text\s*=/.test(source))?.line ?? 0,
    lastLine: last.line,
    lastCharacter: last.source.length,
  };
});
