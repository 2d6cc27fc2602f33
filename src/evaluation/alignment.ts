import { annotatedHeads, wordRange, type Row, type Sentence, type Span } from '../conllu/sentence';

// Lines up two tokenizations of one text as the CoNLL 2018 shared task does (Zeman et al. 2018).

/** A file laid out along its characters, white space aside. */
export interface CharacterLayout {
  readonly characters: string;
  readonly sentences: readonly Span[];
  readonly tokens: readonly Span[];
  readonly words: readonly LaidWord[];
}

/** The span is that of the word's token. */
export interface LaidWord extends Span {
  readonly row: Row;
  readonly inMultiword: boolean;
  head: LaidWord | 'root' | 'none';
}

export function layOut(sentences: readonly Sentence[]): CharacterLayout {
  const layout = {
    characters: '',
    sentences: [] as Span[],
    tokens: [] as Span[],
    words: [] as LaidWord[],
  };
  for (const sentence of sentences) {
    const start = layout.characters.length;
    const words: LaidWord[] = [];
    let token = { start, end: start };
    let multiwordEnd = 0;
    for (const row of sentence.rows) {
      if (row.kind === 'empty') continue;
      if (row.kind === 'multiword') multiwordEnd = wordRange(row)[1];
      const inMultiword = row.kind === 'word' && Number(row.id) <= multiwordEnd;
      if (!inMultiword) {
        layout.characters += withoutSpaces(row.form);
        layout.tokens.push((token = { start: token.end, end: layout.characters.length }));
      }
      if (row.kind === 'word') words.push({ ...token, row, inMultiword, head: 'none' });
    }
    annotatedHeads(sentence).forEach(
      (head, word) => (words[word].head = head === 0 ? 'root' : (words[head - 1] ?? 'none')),
    );
    layout.sentences.push({ start, end: layout.characters.length });
    for (const word of words) layout.words.push(word);
  }
  return layout;
}

/** The gold word for each system word that has one. Both layouts must have the same characters. */
export function alignWords(
  gold: readonly LaidWord[],
  system: readonly LaidWord[],
): Map<LaidWord, LaidWord> {
  const aligned = new Map<LaidWord, LaidWord>();
  let g = 0;
  let s = 0;
  while (g < gold.length && s < system.length) {
    if (gold[g].inMultiword || system[s].inMultiword) {
      const region = multiwordRegion(gold, system, g, s);
      alignByForms(
        gold.slice(region.goldStart, region.goldEnd),
        system.slice(region.systemStart, region.systemEnd),
        aligned,
      );
      g = region.goldEnd;
      s = region.systemEnd;
    } else if (gold[g].start === system[s].start && gold[g].end === system[s].end) {
      aligned.set(system[s++], gold[g++]);
    } else if (gold[g].start <= system[s].start) {
      g++;
    } else {
      s++;
    }
  }
  return aligned;
}

/** The least run of words on both sides that no multiword token reaches out of. */
function multiwordRegion(
  gold: readonly LaidWord[],
  system: readonly LaidWord[],
  g: number,
  s: number,
): Record<'goldStart' | 'goldEnd' | 'systemStart' | 'systemEnd', number> {
  const [opener, other] = gold[g].inMultiword ? [gold[g], system[s]] : [system[s], gold[g]];
  if (!other.inMultiword && other.start < opener.start) {
    if (other === system[s]) s++;
    else g++;
  }
  const [goldStart, systemStart] = [g, s];
  let { end } = opener;
  const isInside = (word: LaidWord | undefined): boolean =>
    word !== undefined && (word.inMultiword ? word.start < end : word.end <= end);
  while (isInside(gold[g]) || isInside(system[s])) {
    const goldIsNext = g < gold.length && (s >= system.length || gold[g].start <= system[s].start);
    const word = goldIsNext ? gold[g++] : system[s++];
    if (word.inMultiword) end = Math.max(end, word.end);
  }
  return { goldStart, goldEnd: g, systemStart, systemEnd: s };
}

/** Along a longest common subsequence of the forms, ignoring case. */
function alignByForms(
  gold: LaidWord[],
  system: LaidWord[],
  aligned: Map<LaidWord, LaidWord>,
): void {
  const formOf = ({ row }: LaidWord): string => withoutSpaces(row.form).toLowerCase();
  const same = (g: number, s: number): boolean => formOf(gold[g]) === formOf(system[s]);
  const longest = Array.from({ length: gold.length + 1 }, () =>
    new Array<number>(system.length + 1).fill(0),
  );
  for (let g = gold.length - 1; g >= 0; g--) {
    for (let s = system.length - 1; s >= 0; s--) {
      longest[g][s] = Math.max(
        same(g, s) ? 1 + longest[g + 1][s + 1] : 0,
        longest[g + 1][s],
        longest[g][s + 1],
      );
    }
  }
  for (let g = 0, s = 0; g < gold.length && s < system.length;) {
    if (same(g, s)) aligned.set(system[s++], gold[g++]);
    else if (longest[g][s] === longest[g + 1][s]) g++;
    else s++;
  }
}

function withoutSpaces(form: string): string {
  return form.replace(/\p{Zs}/gu, '');
}
