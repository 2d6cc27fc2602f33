import type { Divergence } from '../search/copies';
import { PROJECT_FILE } from '../service/state/project-file';
import { say } from './output';

/** Once for a treebank, after all its files were read. */
export function warnOfDivergence(divergence: Divergence | undefined): void {
  if (!divergence) return;
  const { message, drafts } = divergence;
  const offer = drafts
    ? `To leave the drafts out, list them under "exclude" in ${PROJECT_FILE}, or add --exclude ${/^[\w./-]+$/.test(drafts) ? drafts : `"${drafts}"`}`
    : `"exclude" in ${PROJECT_FILE}, or --exclude, leaves a file or folder out.`;
  say(`Warning: ${message} ${offer}`);
}
