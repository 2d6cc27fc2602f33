import type { Sentence } from '../../conllu/sentence';
import { isOfAttachment, UNLIKELY_ATTACHMENT } from '../../findings/detectors/attachments';
import type { Finding } from '../../findings/finding';
import type { TreebankFile } from '../state/treebank';
import type { Workspace } from '../workspace';

/** Goes round the underlined warnings, or round the hints in a file that has none. A text says why there is none. */
export async function doubtBeside(
  workspace: Workspace,
  file: TreebankFile,
  line: number,
  direction: 'next' | 'previous',
): Promise<Finding | string> {
  const { settings, findings, newFindings } = workspace;
  const { since } = settings.current;
  if (since) await newFindings.update(file);
  const all = (newFindings.underlined(file, findings.marked(file)) ?? [])
    .filter(isOfAttachment)
    .sort((a, b) => a.line - b.line);
  const unlikely = all.filter(({ code }) => code === UNLIKELY_ATTACHMENT);
  const marks = unlikely.length > 0 ? unlikely : all;
  const mark =
    direction === 'next'
      ? (marks.find((other) => other.line > line) ?? marks.at(0))
      : (marks.findLast((other) => other.line < line) ?? marks.at(-1));
  const none = `No attachment in this file is ${since ? `newly doubtful since ${since}` : 'doubtful'}.`;
  return mark ?? whyNothing(workspace, file, none);
}

/** The analysed sentences, the most uncertain first. A text says why there is none. */
export function byEntropy(
  workspace: Workspace,
  file: TreebankFile,
): { sentence: Sentence; entropy: number }[] | string {
  const ranked = file.sentences
    .flatMap((sentence) => {
      const entropy = workspace.judgements.judgementOf(sentence)?.entropy;
      return entropy === undefined ? [] : { sentence, entropy };
    })
    .sort((a, b) => b.entropy - a.entropy);
  return ranked.length > 0
    ? ranked
    : whyNothing(workspace, file, 'No sentence of this file could be analysed.');
}

function whyNothing(
  { scheduler, judgements }: Workspace,
  file: TreebankFile,
  otherwise: string,
): string {
  const isUnfinished = scheduler.finished(file) < file.document.sentences.length;
  return (
    scheduler.failureOf(file) ??
    judgements.verdictsOf(file).poorFit ??
    (isUnfinished ? 'Nothing yet: the file is not fully analysed.' : otherwise)
  );
}
