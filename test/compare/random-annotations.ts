import { readSentences } from '../../src/conllu/read';
import { FileValidator, type LanguageData } from '../../src/conllu/validation';

/** A number from 0 up to the limit. */
export type Draw = (limit: number) => number;

const FEATS: Record<string, string[]> = {
  NOUN: ['Number=Sing', 'Number=Plur'],
  VERB: ['Tense=Past', 'Tense=Pres'],
  AUX: ['Tense=Pres'],
  ADJ: ['Degree=Pos'],
  ADV: ['Degree=Cmp'],
  ADP: ['_'],
  PUNCT: ['_'],
};
const RELATIONS = 'nsubj obj obl nmod amod advmod case cop aux conj punct xcomp'.split(' ');

const values = (name: string) => {
  const byTag = Object.entries(FEATS).map(([tag, cells]) => {
    const own = cells.filter((cell) => cell.startsWith(name));
    return [tag, new Set(own.map((cell) => cell.split('=')[1]))] as const;
  });
  const all = new Set(byTag.flatMap(([, some]) => [...some]));
  return [name, { isPermitted: true, values: all, valuesByTag: new Map(byTag) }] as const;
};
/** A made-up language, so that levels 4 and 5 have a say. */
const LANGUAGE: LanguageData = new Map([
  [
    'qq',
    {
      code: 'qq',
      features: new Map(['Number', 'Tense', 'Degree'].map(values)),
      relations: new Set([...RELATIONS, 'root']),
      enhancedRelations: new Set([...RELATIONS, 'root', 'nmod:of', 'obl:of']),
      auxiliaries: new Set(['be', 'will']),
      copulas: new Set(['be']),
      wordsWithSpaces: [],
    },
  ],
]);

export function errorsIn(text: string) {
  const validator = new FileValidator('qq_x.conllu', { languageData: LANGUAGE, strict: true });
  const found = readSentences(text).flatMap((placed) => validator.push(placed));
  return [...found, ...validator.end().violations].filter(({ severity }) => severity === 'error');
}

interface Word {
  lemma: string;
  upos: string;
  feats: string;
  head: number;
  deprel: string;
  isJoined: boolean;
}

export interface Analysis {
  words: Word[];
  /** The first words of the multiword tokens. */
  tokens: number[];
  /** The word that hangs from an empty node in DEPS, or 0. */
  gap: number;
}

export function flatAnalysis(size: number): Analysis {
  const words = Array.from({ length: size }, (_, at) => ({
    lemma: 'be',
    upos: 'NOUN',
    feats: 'Number=Sing',
    head: Number(at > 0),
    deprel: at > 0 ? 'nmod' : 'root',
    isJoined: false,
  }));
  return { words, tokens: [], gap: 0 };
}

export function written({ words, tokens, gap }: Analysis, hasDeps: boolean, id = 's1') {
  const isInToken = (word: number) => tokens.includes(word) || tokens.includes(word - 1);
  const lines = words.flatMap(({ lemma, upos, feats, head, deprel, isJoined }, at) => {
    const word = at + 1;
    const hasGap = hasDeps && gap === word;
    const label = deprel.replace(/nmod|obl/, '$&:of');
    const deps = !hasDeps ? '_' : hasGap ? `${word}.1:obj` : `${head}:${label}`;
    const misc = isJoined && !isInToken(word) ? 'SpaceAfter=No' : '_';
    return [
      tokens.includes(word) && `${word}-${word + 1} w${word}w${word + 1} _ _ _ _ _ _ _ _`,
      `${word} w${word} ${lemma} ${upos} _ ${feats} ${head} ${deprel} ${deps} ${misc}`,
      hasGap && `${word}.1 do do VERB _ _ _ _ ${head}:${deprel} _`,
    ].filter(Boolean);
  });
  const text = words.map(({ isJoined }, at) => {
    const isBound = tokens.includes(at + 1) || (isJoined && !isInToken(at + 1));
    return `w${at + 1}${isBound ? '' : ' '}`;
  });
  const rows = lines.join('\n').replaceAll(' ', '\t');
  return `# sent_id = ${id}\n# text = ${text.join('').trim()}\n${rows}\n\n`;
}

/** Tries random changes, and keeps each that leaves the analysis valid. */
export function varied(start: Analysis, tries: number, draw: Draw): Analysis {
  const pick = <Item>(items: readonly Item[]) => items[draw(items.length)];
  let analysis = start;
  for (let done = 0; done < tries; done++) {
    const next = structuredClone(analysis);
    const at = draw(next.words.length);
    const word = next.words[at];
    const retag = () => (word.feats = pick(FEATS[(word.upos = pick(Object.keys(FEATS)))]));
    const relabel = () => (word.deprel = pick(RELATIONS));
    const reattach = () => (word.head = 1 + draw(next.words.length));
    const reroot = () => {
      for (const old of next.words.filter(({ head }) => head === 0))
        Object.assign(old, { head: at + 1, deprel: 'obl' });
      Object.assign(word, { head: 0, deprel: 'root' });
    };
    const toggleToken = () =>
      (next.tokens = next.tokens.includes(at + 1)
        ? next.tokens.filter((first) => first !== at + 1)
        : [...next.tokens, at + 1]);
    const changes = pick([
      [retag],
      [relabel],
      [relabel],
      [reattach],
      [reattach, relabel],
      [retag, relabel],
      [reroot],
      [toggleToken],
      [() => (word.lemma = pick(['be', 'will', 'go']))],
      [() => (word.isJoined = !word.isJoined)],
      [() => (next.gap = next.gap ? 0 : at + 1)],
    ]);
    for (const change of changes) change();
    if (errorsIn(written(next, true)).length === 0) analysis = next;
  }
  return analysis;
}
