import type { Finding } from '../../findings/finding';
import type { Uri } from '../../host/uri';
import type { Service } from '../service';
import type { TreebankFile } from '../state/treebank';

/**
 * What an editor is to underline in each open treebank file and each file of rules. A rule's finding
 * links to the rule. A file has undefined while an edit awaits its check.
 */
export function underlinesOf(
  { files, rules }: Service,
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
