import { sentenceId } from '../../conllu/sentence';
import { contextOf } from '../../search/hits';
import { precedentsOf, type WordPlace } from '../precedents';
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
      const examples = precedents[name].examples.map((example) => ({
        file: nameOf(example.file),
        line: example.placed.line + example.placed.sentence.words[example.word - 1].line + 1,
        text: markedText(example, isArc, REACH.precedent),
      }));
      return [{ side: name, count: precedents[name].count, examples }];
    };
    const id = sentenceId(place.placed.sentence);
    return {
      ...record,
      ...(id !== undefined && { sent_id: id }),
      text: markedText(place, isArc, REACH.sentence, cells?.head),
      ...(precedents && { precedents: [...side('annotated'), ...side('suggested')] }),
    };
  });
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
