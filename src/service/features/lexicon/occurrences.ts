import { applyEdits } from '../../../conllu/edits';
import { withoutByteOrderMark } from '../../../conllu/lines';
import type { Sentence } from '../../../conllu/sentence';
import { sentIdOf, textHashOf } from '../../../decisions/fingerprint';
import { changeRows } from '../../../enhanced/follow';
import type { Cells } from '../../../findings/finding';
import { headwordOf } from '../../../lexicon/lexicon';
import { entryOf, isSameEntry, type Entry } from '../../../lexicon/listing';
import { SentenceLines, type Rewrite } from '../../../search/rewrites';
import { inSlices } from '../../pacing';
import type { Service } from '../../service';
import type { Treebank, TreebankFile } from '../../state/treebank';
import type { Ticks } from '../../ticks';
import type { WordPlace } from '../precedents';
import { obstacleTo, type FileRewrites } from '../search/rewrites';

/** In reading order. A sentence's rows are read only when it is reached. */
export function* occurrencesOf(treebank: Treebank, entry: Entry): Generator<WordPlace> {
  const sentences = treebank.conventions.doubts.lexicon
    .analysesOf(headwordOf(entry.form))
    .flatMap((analysis) => (isSameEntry(entryOf(analysis), entry) ? analysis.uses : []));
  for (const { file, placed } of treebank.placesOf(sentences)) {
    for (const [index, row] of placed.sentence.words.entries())
      if (isSameEntry(row, entry)) yield { file, placed, word: index + 1 };
  }
}

/** It outlasts changes of annotation, so that a word stays unticked. */
export function idOf({ placed: { sentence }, word }: WordPlace): string {
  return [textHashOf(sentence), sentIdOf(sentence), word].join(' ');
}

export interface PlannedChange {
  readonly files: readonly FileRewrites[];
  /** Each as `file: reason`. */
  readonly leftOut: readonly string[];
}

/** Copies of a sentence change with it, or the old entry would live on in them. DEPS follows. */
export async function planChange(
  { host }: Service,
  treebank: Treebank,
  entry: Entry,
  cells: Cells,
  ticks: Ticks,
): Promise<PlannedChange> {
  const { conventions } = treebank;
  const wanted = new Map<Sentence, number[]>();
  await inSlices(occurrencesOf(treebank, entry), (place) => {
    if (!ticks.has(idOf(place))) return;
    for (const copy of conventions.copiesOf(place.placed.sentence))
      wanted.set(copy, [...(wanted.get(copy) ?? []), place.word]);
  });

  const byFile = new Map<TreebankFile, Rewrite[]>();
  await inSlices(treebank.placesOf(wanted.keys()), ({ file, placed: { sentence, line } }) => {
    const changes = (wanted.get(sentence) ?? []).map((word) => ({
      row: sentence.words[word - 1],
      cells,
    }));
    const { edits } = changeRows(sentence, changes, conventions.habits);
    const [before, after] = [sentence.source, applyEdits(sentence.source, edits)].map(
      withoutByteOrderMark,
    );
    if (!byFile.get(file)?.push({ line, before, after }))
      byFile.set(file, [{ line, before, after }]);
  });

  const leftOut: string[] = [];
  const files = [...byFile].flatMap(([{ uri, isOpen, document }, rewrites]) => {
    const name = host.files.describe(uri);
    const text = withoutByteOrderMark(
      document.blocks.map(({ sentence }) => sentence.source).join(''),
    );
    const obstacle = isOpen ? undefined : obstacleTo(uri, text);
    if (obstacle) leftOut.push(`${name}: ${obstacle}`);
    return obstacle ? [] : { uri, name, rewrites, basis: SentenceLines.of(text) };
  });
  return { files, leftOut };
}
