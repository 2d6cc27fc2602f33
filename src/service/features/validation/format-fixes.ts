import { fixesFor } from '../../../conllu/fixes';
import { FileFixer, FileSurvey, type FixOptions } from '../../../conllu/fixes/file-fixer';
import { changesIn, type Patch, type Transaction } from '../../changes/transaction';
import { inSlices } from '../../pacing';
import type { TreebankFile } from '../../state/treebank';
import type { Lines } from '../../state/view';
import { violationsOn } from '../../violations';
import type { Workspace } from '../../workspace';
import type { StoredFault } from './stored-form';

/** A document has one line end throughout, and no edit of its text can change it. */
export const LINE_ENDS = 'non-unix-newline';
export const FIX_FILE_TITLE = 'Fix all format problems in this file';
/** A selection of the whole file is not asked about each of its problems. */
const MOST_VIOLATIONS = 20;

export interface FormatFix {
  readonly title: string;
  /** Of the problem that it answers. */
  readonly code?: string;
  readonly isCertain?: boolean;
  /** `fixFile` is for all problems of the code, if there is one. `remedy` is the stored fault's. */
  readonly action: Transaction | 'fixFile' | 'silence' | 'remedy';
}

/** For the problems on some lines: single fixes, then wider ones, then silence. */
export async function formatFixes(
  workspace: Workspace,
  file: TreebankFile,
  lines: Lines,
  { isEditable, stored }: { isEditable: boolean; stored?: StoredFault },
): Promise<FormatFix[]> {
  const validation = await workspace.validation.current(file);
  const all = validation?.violations ?? [];
  const here = violationsOn(validation, lines).slice(0, MOST_VIOLATIONS);
  const fixes = (isEditable ? here : []).flatMap(({ code, line }) =>
    fixesFor(file.document, file.name, { code, line }).map(
      ({ title, edits, isCertain }): FormatFix => ({
        title,
        code,
        isCertain,
        action:
          code === LINE_ENDS
            ? 'fixFile'
            : { title: `“${title}”`, changes: changesIn(file, edits), scope: 'listed' },
      }),
    ),
  );

  const fixable = new Set(fixes.flatMap(({ isCertain, code }) => (isCertain && code) || []));
  for (const code of fixable) {
    let count = 0;
    if (all.some((violation) => violation.code === code && ++count > 1))
      fixes.push({ title: `Fix all ‘${code}’ in this file`, code, action: 'fixFile' });
  }
  if (fixable.size > 0 && all.length > 1) fixes.push({ title: FIX_FILE_TITLE, action: 'fixFile' });
  if (stored && (stored.losesBytes || (stored.line >= lines[0] && stored.line <= lines[1])))
    fixes.unshift({ title: stored.remedy, code: stored.code, action: 'remedy' });
  for (const { code } of here)
    fixes.push({ title: `Silence ‘${code}’ in this project`, code, action: 'silence' });

  // One fix often cures several problems of a line.
  return fixes.filter(
    ({ title }, index) => fixes.findIndex((other) => other.title === title) === index,
  );
}

/** Every certain fix of the text, or those for one code. */
export async function fileFixes(
  { validation }: Workspace,
  file: TreebankFile,
  code?: string,
): Promise<Transaction> {
  const options = await validation.options(file);
  const silenced = [...(options.silenced ?? []), LINE_ENDS];
  const only = code === undefined ? undefined : [code];
  return (await fixesOf(file, { ...options, silenced, only })).transaction;
}

/** Every certain fix of a file's text, with the number of sentences in which each was made. */
export async function fixesOf(
  { uri, name, document: { blocks } }: TreebankFile,
  options: FixOptions,
): Promise<{ transaction: Transaction; fixer: FileFixer }> {
  const fixer = new FileFixer(name, FileSurvey.of(blocks), options);
  const changes: Patch[] = [];
  await inSlices(blocks, (placed) => {
    const [before, after] = [placed.sentence.source, fixer.fix(placed)];
    if (after !== before) changes.push({ uri, line: placed.line, before, after });
  });
  return { transaction: { title: `fixing ${name}`, changes, scope: 'listed' }, fixer };
}

export async function hasWrongLineEnds(
  { validation }: Workspace,
  file: TreebankFile,
): Promise<boolean> {
  const { violations = [] } = (await validation.current(file)) ?? {};
  return violations.some(({ code }) => code === LINE_ENDS);
}
