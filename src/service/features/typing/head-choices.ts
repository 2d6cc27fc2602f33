import { splitLines } from '../../../conllu/lines';
import { readSentence } from '../../../conllu/read';
import type { Row, Sentence } from '../../../conllu/sentence';
import { usageContexts } from '../../../findings/relation-usage';
import { describeProbability } from '../../../findings/wording';
import type { Inspection } from '../../../inference/inspection';
import type { TreebankFile } from '../../state/treebank';
import type { Workspace } from '../../workspace';
import type { Cell } from './cell-at';
import type { CellChoice } from './choice';

/** A list by distance is better than one that comes after the user has typed the number. */
const PATIENCE_MS = 1500;

/** ROOT and the other words: the likeliest first, then the nearest that would not close a cycle. */
export async function headChoices(
  workspace: Workspace,
  file: TreebankFile,
  { placed }: Cell,
  line: number,
  signal: AbortSignal,
): Promise<CellChoice[]> {
  const sentence = withRowsFinished(placed.sentence, line - placed.line);
  const word = sentence.words.findIndex((row) => placed.line + row.line === line) + 1;
  if (word === 0) return [];
  const row = sentence.words[word - 1];

  const outcome = await Promise.race([
    workspace.inspections.of({ file, placed: { ...placed, sentence }, word }, signal, [], 'all'),
    new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  const inspection = outcome && 'result' in outcome ? outcome.result : undefined;
  const arcs = (inspection?.exact ?? inspection?.samples)?.arcs.filter((arc) => arc.word === word);
  const below = descendants(sentence, row);
  const hasRoot = sentence.words.some(({ head }) => head === '0');

  return [undefined, ...sentence.words]
    .map((candidate, head) => ({
      candidate,
      arc: arcs?.find((arc) => arc.head === head),
      closesCycle: candidate !== undefined && below.has(candidate),
      distance: candidate ? Math.abs(head - word) : hasRoot ? sentence.words.length : 0,
    }))
    .filter(({ candidate }) => candidate !== row)
    .sort(
      (a, b) =>
        (b.arc?.probability ?? 0) - (a.arc?.probability ?? 0) ||
        Number(a.closesCycle) - Number(b.closesCycle) ||
        a.distance - b.distance,
    )
    .map(({ candidate, arc, closesCycle }) => {
      const deprel = arc?.relations[0]?.deprel;
      const notes = [
        deprel && file.treebank.conventions.usage.label(deprel, usageContexts(row), row.deprel),
        arc && inspection && chanceOf(arc.probability, inspection),
        closesCycle && '(depends on this word)',
      ];
      return {
        text: candidate?.id ?? '0',
        name: candidate?.form ?? 'ROOT',
        description: notes.filter(Boolean).join(' '),
        kind: 'word',
      };
    });
}

function chanceOf(probability: number, { exact, samples }: Inspection): string {
  return describeProbability(probability, exact ? null : samples.count);
}

/** With `_` for the cells that are not typed yet, and for the HEAD that is being typed. */
function withRowsFinished(sentence: Sentence, typedLine: number): Sentence {
  const { layout, source } = sentence;
  const lines = splitLines(source).map((text, line) => {
    const cells = text.split('\t');
    const isUnfinished = /^\d+\t/.test(text) && cells.length < layout.length;
    if (line !== typedLine && !isUnfinished) return text;
    // A row with spaces for tabs is readable as it is.
    if (cells.length === 1) return text;
    if (line === typedLine) cells[layout.indexOf('head')] = '_';
    return layout.map((_, index) => cells[index] || '_').join('\t');
  });
  return readSentence(lines.join('\n'), layout);
}

function descendants({ words }: Sentence, row: Row): Set<Row> {
  const found = new Set([row]);
  // A set visits what is added to it meanwhile.
  for (const { id } of found) for (const word of words) if (word.head === id) found.add(word);
  return found;
}
