import { sentenceId } from '../../conllu/sentence';
import { contextOf } from '../../search/hits';
import { precedentsOf, rowOf, type WordPlace } from '../precedents';
import type { FileFinding } from '../ranked';
import { recordOf, type FindingRecord, type PrecedentsRecord } from '../records';
import type { Treebank, TreebankFile } from '../state/treebank';

/** Words on either side of a marked one, in a finding's own sentence and in a precedent. */
const REACH = { sentence: 40, precedent: 5 };

/** The records of a treebank's findings. Those that doubt a word have all that is needed to judge it. */
export async function explainedRecords(
  treebank: Treebank,
  findings: readonly FileFinding[],
  nameOf: (file: TreebankFile) => string,
): Promise<FindingRecord[]> {
  const hasArcs = findings.some(({ columns }) => columns?.includes('head'));
  const arcUses = hasArcs ? await treebank.conventions.arcUses() : undefined;

  return findings.map((finding) => {
    const { file, word, level, columns, cells, evidence, severity } = finding;
    const record = recordOf(nameOf(file), finding);
    // The validator's findings are the same as where it streams a file.
    if (!word || level !== undefined) return record;
    const place = { file, placed: file.document.sentences[finding.sentence - 1], word };
    const isArc = columns?.includes('head') ?? false;
    const precedents =
      evidence && severity !== 'hint' && precedentsOf(arcUses, { ...finding, ...place });
    const side = (name: 'annotated' | 'suggested'): PrecedentsRecord[] => {
      if (!precedents || !evidence?.[name]) return [];
      const { count, likeness, examples } = precedents[name];
      const records = examples.map((one) => exampleRecordOf({ ...one, columns }, nameOf));
      return [{ side: name, count, likeness, examples: records }];
    };
    const id = sentenceId(place.placed.sentence);
    const phrase = movingPhrase(place, cells?.head);
    return {
      ...record,
      ...(id !== undefined && { sent_id: id }),
      text: markedText(place, isArc, REACH.sentence, cells?.head),
      ...(phrase && { phrase }),
      ...(precedents && { precedents: [...side('annotated'), ...side('suggested')] }),
    };
  });
}

export type ExampleRecord = PrecedentsRecord['examples'][number];

/** A word in a few words of context, and where it is. */
export function exampleRecordOf(
  example: WordPlace & Pick<FileFinding, 'columns'>,
  nameOf: (file: TreebankFile) => string,
  otherHead?: string,
): ExampleRecord {
  const isArc = example.columns?.includes('head') ?? false;
  return {
    file: nameOf(example.file),
    line: example.placed.line + rowOf(example).line + 1,
    text: markedText(example, isArc, REACH.precedent, otherHead),
  };
}

/** "with a knife". Undefined if the word keeps its head, or moves alone. */
function movingPhrase(place: WordPlace, newHead?: string): string | undefined {
  const { words } = place.placed.sentence;
  const row = rowOf(place);
  if (newHead === undefined || newHead === row.head) return undefined;
  // The set grows as it is walked. A dependent that becomes the head stays behind with its own.
  const moving = new Set([row]);
  for (const { id } of moving)
    for (const other of words) if (other.head === id && other.id !== newHead) moving.add(other);
  if (moving.size === 1) return undefined;
  const parts = words.flatMap((other, at) =>
    moving.has(other) ? other.form : at > 0 && moving.has(words[at - 1]) ? '…' : [],
  );
  if (!moving.has(words[words.length - 1])) parts.pop();
  if (parts.length > 2 * REACH.precedent + 1)
    parts.splice(REACH.precedent, parts.length - 2 * REACH.precedent, '…');
  return parts.join(' ');
}

/** "She {cut} the {bread} with a [knife]": the word, and the heads in question. */
function markedText(
  { placed: { sentence }, word }: WordPlace,
  isArc: boolean,
  reach: number,
  otherHead?: string,
): string {
  const heads = isArc ? [sentence.words[word - 1].head, otherHead].map(Number) : [];
  const nodes = { ...Object.fromEntries(heads.filter((id) => id > 0).entries()), word };
  return contextOf(sentence, { nodes }, reach)
    .map(({ text, names }) =>
      names.includes('word') ? `[${text}]` : names.length > 0 ? `{${text}}` : text,
    )
    .join('')
    .trim();
}
