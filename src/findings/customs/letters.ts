import type { Row, Sentence } from '../../conllu/sentence';
import type { Sighting } from '../../lexicon/customs';

const SCRIPTS = ['Latin', 'Cyrillic', 'Greek'] as const;
type Script = (typeof SCRIPTS)[number];

/** Letters that look alike stand above each other. A space is for a script that has none. */
const LOOK_ALIKES: Readonly<Record<Script, string>> = {
  Latin: 'ABCEHIJKMNOPSTXYZacehijopqswxyæëïËÏ',
  Cyrillic: 'АВСЕНІЈКМ ОРЅТХУ асеһіјорԛѕԝхуӕёїЁЇ',
  Greek: 'ΑΒ ΕΗΙ ΚΜΝΟΡ ΤΧΥΖ      ο          Ϊ',
};

/** As ranges, since a class such as `\p{sc=Latin}` is several times slower, and every sentence is searched. */
const ALPHABETS: Readonly<Record<Script, string>> = {
  Latin: 'A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ',
  Cyrillic: 'Ѐ-ҁҊ-ԯ',
  Greek: 'ΆΈ-ωϊ-ώἀ-ῼ',
};

const RUNS = /[\p{L}\p{M}]+/gu;
/** Two scripts side by side, but for accents. */
const MIXTURE = new RegExp(
  SCRIPTS.map((script) => {
    const others = SCRIPTS.map((other) => (other === script ? '' : ALPHABETS[other]));
    return `[${ALPHABETS[script]}][\\u0300-\\u036f]{0,3}[${others.join('')}]`;
  }).join('|'),
);

function lettersOf(script: Script, text: string): number[] {
  return [...text.matchAll(new RegExp(`[${ALPHABETS[script]}]`, 'g'))].map(({ index }) => index);
}

/** A letter in a word of another script, which has one that looks the same. The outcome is the letter. */
export interface StrayLetter extends Sighting {
  readonly row: Row;
  readonly column: 'form' | 'lemma';
  /** In the cell. */
  readonly index: number;
  readonly script: Script;
  /** The word's script, and its own letter. */
  readonly home: Script;
  readonly twin: string;
}

export function strayLetters(sentence: Sentence): StrayLetter[] {
  if (!MIXTURE.test(sentence.source)) return [];
  const text = sentence.words.map(({ form }) => form).join('');
  const counts = SCRIPTS.map((script) => ({ script, count: lettersOf(script, text).length }));
  const scripts = counts.sort((a, b) => b.count - a.count).map(({ script }) => script);
  return sentence.words.flatMap((row) =>
    (['form', 'lemma'] as const).flatMap((column) =>
      [...row[column].matchAll(RUNS)].flatMap(({ 0: run, index: start }) =>
        straysIn(run, scripts).map(({ index, ...stray }) => ({
          ...stray,
          context: `letter ${column} ${stray.home}`,
          outcome: run[index],
          row,
          column,
          index: start + index,
        })),
      ),
    ),
  );
}

/** @param scripts Those of the sentence, the commonest first. */
function straysIn(
  run: string,
  scripts: readonly Script[],
): Pick<StrayLetter, 'index' | 'script' | 'home' | 'twin'>[] {
  if (!MIXTURE.test(run)) return [];
  const letters = scripts.flatMap((script) =>
    lettersOf(script, run).map((index) => ({ index, script })),
  );
  for (const home of new Set(letters.map(({ script }) => script))) {
    const strays = letters
      .filter(({ script }) => script !== home)
      .map(({ index, script }) => {
        const twin = LOOK_ALIKES[home][LOOK_ALIKES[script].indexOf(run[index])] ?? ' ';
        return { index, script, home, twin };
      });
    // A foreign name may take an ending in the sentence's own script.
    const isEnding = strays.every(
      ({ index, script }) => script === scripts[0] && index >= run.length - strays.length,
    );
    if (!isEnding && strays.every(({ twin }) => twin !== ' ')) return strays;
  }
  return [];
}
