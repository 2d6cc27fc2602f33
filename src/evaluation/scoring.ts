import { universalPart, type Sentence, type Span } from '../conllu/sentence';
import { alignWords, layOut, type LaidWord, type CharacterLayout } from './alignment';
import { GAPS, type Gap } from './gaps';

type Metric =
  | 'tokens'
  | 'sentences'
  | 'words'
  | 'upos'
  | 'xpos'
  | 'ufeats'
  | 'lemmas'
  | 'uas'
  | 'las'
  | 'clas'
  | 'mlas'
  | 'blex';

/** The two files do not spell the same text. */
export class DifferentTextError extends Error {
  /** @param sentence Of the system file, counted from 0. */
  constructor(
    readonly sentence: number,
    message: string,
  ) {
    super(message);
  }
}

const FUNCTION_RELATIONS = new Set('aux cop mark det clf case cc'.split(' '));
const CONTENT_RELATIONS = new Set(
  `nsubj obj iobj csubj ccomp xcomp obl vocative expl dislocated advcl advmod discourse nmod appos
   nummod acl amod conj fixed flat compound list parataxis orphan goeswith reparandum root dep`.split(
    /\s+/,
  ),
);
/** The features that the shared task scored; UD has added some since. */
const SCORED_FEATURES = new Set(
  `PronType NumType Poss Reflex Foreign Abbr Gender Animacy Number Case Definite Degree VerbForm
   Mood Tense Aspect Voice Evident Polarity Person Polite`.split(/\s+/),
);

type Test = (gold: LaidWord, system: LaidWord) => boolean;

/**
 * The F1 scores of the CoNLL 2018 shared task. A measure leaves out the words where the gold lacks what it
 * needs, and is NaN if that is all of them.
 * @throws DifferentTextError
 */
export function scoreSystem(
  goldSentences: readonly Sentence[],
  systemSentences: readonly Sentence[],
  { subtypes }: { subtypes: boolean },
): Record<Metric, number> {
  const gold = layOut(goldSentences);
  const system = layOut(systemSentences);
  checkSameText(gold, system);
  const aligned = alignWords(gold.words, system.words);
  const functionWords = functionWordsByHead(
    [...gold.words, ...system.words].filter(scoredWords(gold, aligned, ['head', 'deprel', 'upos'])),
  );

  const same =
    (value: (word: LaidWord) => string): Test =>
    (a, b) =>
      value(a) === value(b);
  const all =
    (...tests: Test[]): Test =>
    (a, b) =>
      tests.every((test) => test(a, b));
  const upos = same(({ row }) => row.upos);
  const ufeats = same(scoredFeatures);
  const relation = same(({ row }) => (subtypes ? row.deprel : universalPart(row.deprel)));
  const lemma: Test = (a, b) => a.row.lemma === '_' || a.row.lemma === b.row.lemma;
  const head: Test = (a, b) =>
    b.head !== 'none' && a.head === (b.head === 'root' ? 'root' : aligned.get(b.head));
  const sameFunctionWords: Test = (a, b) => {
    const [ofGold = [], ofSystem = []] = [functionWords.get(a), functionWords.get(b)];
    const matches = (word: LaidWord, index: number): boolean =>
      aligned.get(word) === ofGold[index] && all(relation, upos, ufeats)(ofGold[index], word);
    return ofGold.length === ofSystem.length && ofSystem.every(matches);
  };

  const f1 = (
    test: Test,
    needs: readonly Gap[] = [],
    counts: (word: LaidWord) => boolean = () => true,
  ): number => {
    const isScored = scoredWords(gold, aligned, needs);
    if (!gold.words.some(isScored)) return NaN;
    const isCounted = (word: LaidWord): boolean => isScored(word) && counts(word);
    const correct = [...aligned].filter(
      ([ofSystem, ofGold]) => isCounted(ofGold) && test(ofGold, ofSystem),
    );
    return (
      (2 * correct.length) /
      (gold.words.filter(isCounted).length + system.words.filter(isCounted).length || 1)
    );
  };
  const isContent = ({ row }: LaidWord): boolean =>
    CONTENT_RELATIONS.has(universalPart(row.deprel));
  return {
    tokens: spanF1(gold.tokens, system.tokens),
    sentences: spanF1(gold.sentences, system.sentences),
    words: f1(all()),
    upos: f1(upos, ['upos']),
    xpos: f1(same(({ row }) => row.xpos)),
    ufeats: f1(ufeats),
    lemmas: f1(lemma),
    uas: f1(head, ['head']),
    las: f1(all(head, relation), ['head', 'deprel']),
    clas: f1(all(head, relation), ['head', 'deprel'], isContent),
    mlas: f1(
      all(head, relation, upos, ufeats, sameFunctionWords),
      ['head', 'deprel', 'upos'],
      isContent,
    ),
    blex: f1(all(head, relation, lemma), ['head', 'deprel'], isContent),
  };
}

/** A test for the words of both files. One of the system's goes by the gold word that it stands for, or overlaps. */
function scoredWords(
  gold: CharacterLayout,
  aligned: ReadonlyMap<LaidWord, LaidWord>,
  needs: readonly Gap[],
): (word: LaidWord) => boolean {
  const isAnnotated = new Map(
    gold.words.map((word) => [word, !needs.some((gap) => GAPS[gap](word.row))]),
  );
  const inGap = new Uint8Array(gold.characters.length);
  for (const [{ start, end }, annotated] of isAnnotated) if (!annotated) inGap.fill(1, start, end);
  return (word) =>
    isAnnotated.get(aligned.get(word) ?? word) ?? !inGap.subarray(word.start, word.end).includes(1);
}

function checkSameText(gold: CharacterLayout, system: CharacterLayout): void {
  if (gold.characters === system.characters) return;
  let at = 0;
  while (gold.characters[at] === system.characters[at]) at++;
  const quote = ({ characters }: CharacterLayout): string =>
    at < characters.length ? `‘${characters.slice(at, at + 20).toWellFormed()}’` : 'nothing more';
  const sentence = system.sentences.findLastIndex(({ start }) => start <= at);
  throw new DifferentTextError(
    sentence,
    `the text differs from the gold file’s: ${quote(system)} here, ${quote(gold)} there`,
  );
}

function spanF1(gold: readonly Span[], system: readonly Span[]): number {
  const goldEnds = new Map(gold.map(({ start, end }) => [start, end]));
  const correct = system.filter(({ start, end }) => goldEnds.get(start) === end);
  return (2 * correct.length) / (gold.length + system.length || 1);
}

function scoredFeatures({ row }: LaidWord): string {
  return row.feats
    .split('|')
    .filter((feature) => SCORED_FEATURES.has(feature.split('=', 1)[0]))
    .sort()
    .join('|');
}

function functionWordsByHead(words: readonly LaidWord[]): Map<LaidWord['head'], LaidWord[]> {
  const byHead = new Map<LaidWord['head'], LaidWord[]>();
  for (const word of words) {
    if (FUNCTION_RELATIONS.has(universalPart(word.row.deprel)))
      byHead.set(word.head, [...(byHead.get(word.head) ?? []), word]);
  }
  return byHead;
}
