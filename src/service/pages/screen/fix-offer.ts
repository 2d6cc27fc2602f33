import { FIXERS } from '../../../conllu/fixes/fixers';
import { splitLines } from '../../../conllu/lines';
import { readSentence } from '../../../conllu/read';
import type { Sentence } from '../../../conllu/sentence';
import { grouped } from '../../../findings/since/origins';
import { counted } from '../../../findings/wording';
import type { ConcordanceLine } from '../../../protocol/preview';
import { punctuationFixer } from '../../../punctuation/fixer';
import type { Patch } from '../../changes/transaction';
import { fixesOf, LINE_ENDS } from '../../features/validation/format-fixes';
import type { FileFinding } from '../../ranked';
import type { Workspace } from '../../workspace';
import { concordanceLine, describeChange } from '../concordance';
import { REACH, type Offer, type Offering } from './offer';

const CHANGES_NAMED = 3;

/** Whether `fix` can mend problems with this code, in a document's text. */
export function isFixable(code: string): boolean {
  const fixers = [punctuationFixer, ...FIXERS.filter(({ scope }) => scope !== 'choice')];
  return code !== LINE_ENDS && fixers.some(({ codes }) => codes.some((cured) => cured === code));
}

/** To do what `fix` would, or `fix --punctuation`, in the sentences of some like findings. */
export async function offerToFix(
  { workspace, outcome }: Offering,
  findings: readonly FileFinding[],
  title: string,
): Promise<Offer> {
  const [{ code, kinship }] = findings;
  const isPunctuation = !!kinship || punctuationFixer.codes.some((cured) => cured === code);
  const fixing = isPunctuation ? { only: [], also: [punctuationFixer] } : { only: [code] };
  const fixes: { finding: FileFinding; patch: Patch }[] = [];
  for (const [file, ofFile] of grouped(findings, ({ file }) => [file])) {
    const options = await workspace.validation.options(file);
    const silenced = [...(options.silenced ?? []), LINE_ENDS];
    const { transaction } = await fixesOf(file, { ...options, silenced, ...fixing });
    const byBlock = grouped(ofFile, ({ line }) => [file.document.blockAt(line)?.line]);
    for (const patch of transaction.changes) {
      const finding = byBlock.get(patch.line)?.[0];
      if (finding) fixes.push({ finding, patch });
    }
  }
  const members = fixes.map(({ finding, patch }) => ({
    ...lineOf(workspace, finding),
    result: isPunctuation ? describeMoves(finding, patch) : describeLines(patch),
    caveat: null,
  }));
  return {
    verdict: 'fix',
    heading: counted(fixes.length, 'sentence'),
    title: isPunctuation ? punctuationFixer.title : title,
    size: fixes.length,
    memberAt: (index) => members[index],
    decide: (chosen) =>
      outcome.commit({
        title: `fixing ${counted(chosen.length, 'sentence')}`,
        changes: chosen.map((index) => fixes[index].patch),
        // The queue has a sentence once for all its copies, and the validator has each.
        scope: kinship ? 'treebank' : 'listed',
      }),
  };
}

/** The word of a finding in its context, or else its line as it is written. */
export function lineOf(workspace: Workspace, { file, line, word }: FileFinding): ConcordanceLine {
  const placed = file.document.blockAt(line);
  if (placed && word) return concordanceLine(workspace, { file, placed, word }, {}, REACH);
  const text = placed ? splitLines(placed.sentence.source)[line - placed.line] : '';
  const name = `${workspace.host.files.describe(file.uri)}:${line + 1}`;
  return { place: { uri: file.uri, line, name }, parts: [{ text, names: [] }], direction: 'ltr' };
}

/** "‘,’: punct of ‘left’ → punct of ‘came’" */
function describeMoves({ file, sentence }: FileFinding, { after }: Patch): string {
  const placed = file.document.sentences[sentence - 1];
  const fixed: Sentence = readSentence(after, placed.sentence.layout);
  return abridged(
    fixed.words.flatMap(({ form, head, deprel }, at) => {
      const change = describeChange({ file, placed, word: at + 1 }, { head, deprel });
      return change ? `‘${form}’: ${change}` : [];
    }),
  );
}

/** The lines that a patch brings. */
function describeLines({ before, after }: Patch): string {
  const old = new Set(splitLines(before));
  return abridged(splitLines(after).filter((line) => !old.has(line)));
}

function abridged(changes: readonly string[]): string {
  const rest = changes.length - CHANGES_NAMED;
  return [...changes.slice(0, CHANGES_NAMED), ...(rest > 0 ? [`${rest} more`] : [])].join('; ');
}
