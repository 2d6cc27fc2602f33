import { GUESSED } from '../../decisions/decision';
import type { Finding } from '../../findings/finding';
import { placeOfCells } from '../../findings/place';
import type { Uri } from '../../host/uri';
import type { TreebankFile } from '../state/treebank';
import type { Workspace } from '../workspace';

/** Lines beyond the screen whose guesses are marked too, so that scrolling shows no flicker. */
const MARGIN = 200;

/**
 * What an editor is to underline in each open treebank file and each file of rules. A rule's finding
 * links to the rule. A file has undefined while an edit awaits its check.
 */
export function underlinesOf(
  { files, rules }: Workspace,
  findingsIn: (file: TreebankFile) => readonly Finding[] | undefined,
): Map<Uri, readonly Finding[] | undefined> {
  const linked = (file: TreebankFile, finding: Finding): Finding => {
    const rule = rules.placeOf(file, finding.code);
    return rule ? { ...finding, url: `${rule.uri}#L${rule.line}` } : finding;
  };
  return new Map<Uri, readonly Finding[] | undefined>([
    ...files.open
      // The old side of a diff cannot be corrected.
      .filter(({ uri }) => !uri.startsWith('git:'))
      .map((file) => [file.uri, findingsIn(file)?.map((one) => linked(file, one))] as const),
    ...rules.all.map(({ uri, remarks }) => [uri, remarks] as const),
  ]);
}

/** The cells on and near the screen that the model filled in, and nobody has confirmed. */
export function guessesInView(
  { reviews, view }: Workspace,
  file: TreebankFile,
): Pick<Finding, 'line' | 'span'>[] {
  const decisions = reviews.of(file);
  return view
    .blocksIn(file, MARGIN)
    .flatMap((placed) =>
      GUESSED.flatMap((columns) =>
        decisions
          .unreviewed(placed.sentence, columns)
          .map((word) => placeOfCells(placed, placed.sentence.words[word - 1], columns)),
      ),
    );
}
