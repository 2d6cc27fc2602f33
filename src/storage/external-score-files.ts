import { annotationsIn, type Annotation } from '../compare/annotations';
import { readSentences } from '../conllu/read';
import { ExternalScoresIndex, type ExternalKind } from '../inference/external-scores';
import { InputError } from './input-error';

type LineStream = AsyncIterable<string> | Iterable<string>;

/** Indexes another parser's output. Its lines are checked later, each against its sentence. */
export async function loadExternalScores(
  name: string,
  kind: ExternalKind,
  lines: LineStream,
): Promise<ExternalScoresIndex> {
  const index = new ExternalScoresIndex(kind);
  let number = 0;
  for await (const line of lines) {
    number++;
    if (index.isEmpty && line.trim() !== '' && !/^\s*\{./.test(line)) {
      throw new InputError(name, 'expected JSON Lines: one whole object on each line', number);
    }
    index.add(line);
  }
  if (index.isEmpty) throw new InputError(name, 'this file is empty');
  return index;
}

/** Trees in either form. CoNLL-U begins with a comment or a word's number, and JSON with neither. */
export async function loadTrees(
  name: string,
  source: LineStream,
): Promise<ExternalScoresIndex | Annotation[]> {
  const lines: string[] = [];
  for await (const line of source) lines.push(line);
  if (!/^[#\d]/.test(lines.find((line) => line.trim() !== '') ?? ''))
    return loadExternalScores(name, 'trees', lines);
  const sentences = readSentences(lines.join('\n')).filter(({ number }) => number > 0);
  if (sentences.length === 0) throw new InputError(name, 'this file has no sentences');
  return annotationsIn(name, sentences);
}
