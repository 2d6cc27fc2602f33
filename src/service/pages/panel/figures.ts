import { cachedByIdentity } from '../../../conllu/identity-cache';
import { sentenceText, type Sentence } from '../../../conllu/sentence';
import { arcsOf, attachments, UNLIKELY_ATTACHMENT } from '../../../findings/detectors/attachments';
import type { FileFigures } from '../../../protocol/messages';
import type { Disposable } from '../../events';
import type { FindingIndex } from '../../state/finding-index';
import type { TreebankFile } from '../../state/treebank';
import type { Workspace } from '../../workspace';
import { rowText } from './shown';

/** The rows of the Sentences view. A sentence is read again only when it or its judgement changes. */
export class FigureTable implements Disposable {
  private readonly textOf = cachedByIdentity((sentence: Sentence) =>
    rowText(sentenceText(sentence)),
  );
  private readonly index: FindingIndex;

  constructor(private readonly workspace: Workspace) {
    this.index = workspace.findings.index('hints', [attachments]);
  }

  of(file: TreebankFile): FileFigures {
    const { judgements, findings, scheduler } = this.workspace;
    const rows = file.document.sentences.map(({ sentence, number }) => {
      const text = this.textOf(sentence);
      const judgement = judgements.judgementOf(sentence);
      const fit = judgement && arcsOf(judgement).fit;
      const [entropy, errors] = [judgement?.entropy ?? null, fit?.judged ? fit.errors : null];
      return {
        number,
        text,
        words: sentence.wordCount,
        entropy,
        unlikely: 0,
        uncertain: 0,
        errors,
      };
    });
    for (const { sentence, code } of findings.admitted(file, this.index.of(file)))
      rows[sentence - 1][code === UNLIKELY_ATTACHMENT ? 'unlikely' : 'uncertain']++;
    return { rows, finished: scheduler.finished(file) };
  }

  dispose(): void {
    this.index.dispose();
  }
}
