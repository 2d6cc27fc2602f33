import type * as vscode from 'vscode';
import type { PlacedSentence } from '../../conllu/sentence';
import { counted } from '../../findings/wording';
import type { Filled } from '../../service/features/fill-in';
import type { Work } from '../../service/pacing';
import { MOST_FOREGROUND_WORDS } from '../../service/state/sources';
import type { TreebankFile } from '../../service/state/treebank';
import { commandOnFile } from '../commands';
import type { Lens } from '../lens';
import { mention, tell, warn } from '../messages';
import { withProgressOf } from '../progress';
import { registerConfirming } from './confirming';
import { registerUnreviewedMarks } from './unreviewed-marks';

export function registerFillIn(lens: Lens): vscode.Disposable[] {
  const complete = (file: TreebankFile, sentences: readonly PlacedSentence[]): Promise<void> =>
    fill(lens, file, sentences, 'Completing', (work) => lens.fillArcs(file, sentences, work), {
      some: (words, where) => `Filled in ${words}${where}, to be reviewed.`,
      none: 'No HEAD or DEPREL is empty.',
    });
  return [
    commandOnFile(lens, 'completeSentence', (file) =>
      complete(file, lens.cursor.spot ? [lens.cursor.spot.placed] : []),
    ),
    commandOnFile(lens, 'completeFile', (file) => complete(file, file.document.sentences)),
    commandOnFile(lens, 'fillMissingTags', (file) =>
      fill(lens, file, file.document.sentences, 'Tagging', (work) => lens.fillTags(file, work), {
        some: (words) => `Filled in the tags of ${words}, to be reviewed.`,
        none: 'No tag or lemma is missing. To have a guess made again, put _ in its cell.',
      }),
    ),
    ...registerConfirming(lens),
    ...registerUnreviewedMarks(lens),
  ];
}

interface Wording {
  some(words: string, where: string): string;
  readonly none: string;
}

async function fill(
  lens: Lens,
  file: TreebankFile,
  sentences: readonly PlacedSentence[],
  verb: string,
  run: (work: Work) => Promise<Filled>,
  wording: Wording,
): Promise<void> {
  // An ordinary sentence is done before a notification could be read.
  const isQuick =
    sentences.length === 1 && sentences[0].sentence.wordCount <= MOST_FOREGROUND_WORDS;
  const filled = await withProgressOf(
    { title: `${verb} ${file.name}`, isQuick },
    (signal, advance) => run({ signal: AbortSignal.any([signal, file.lifetime.signal]), advance }),
  );
  report(lens, file, filled, wording);
}

function report(
  lens: Lens,
  file: TreebankFile,
  { sentences, words, left, unknown }: Filled,
  wording: Wording,
): void {
  if (unknown) warn(unknown);
  const filled = wording.some(
    counted(words, 'word'),
    sentences > 1 ? ` in ${sentences} sentences` : '',
  );
  if (left.length === 0)
    return sentences === 1 ? mention(filled) : tell(words > 0 ? filled : wording.none);
  const [{ sentence, reason }] = left;
  const number = file.find(sentence)?.number;
  const message = [
    words > 0 && filled,
    `${number ? `Sentence ${number}` : 'A sentence'} was left as it is. ${reason}`,
    left.length > 1 && `${left.length - 1} more could not be completed either.`,
  ];
  const goTo = (): unknown => {
    const placed = file.find(sentence);
    return placed && lens.cursor.moveTo(file, placed, null);
  };
  const isElsewhere = number !== undefined && lens.cursor.spot?.placed.sentence !== sentence;
  warn(message.filter(Boolean).join(' '), { 'Go to Sentence': isElsewhere && goTo });
}
