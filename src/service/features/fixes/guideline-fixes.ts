import type { Sentence } from '../../../conllu/sentence';
import type { Attachment } from '../../../enhanced/follow';
import { depsEdits } from '../../../enhanced/merge';
import { findMismatches, mendMismatch } from '../../../enhanced/mismatches';
import { rangeFaults } from '../../../findings/detectors/ranges';
import type { Finding } from '../../../findings/finding';
import { proposalOf, type Proposal } from '../../../findings/proposal';
import { attachMark, attachPunctuation } from '../../../punctuation/attach';
import { punctuationFixer } from '../../../punctuation/fixer';
import { planOperation } from '../../changes/operations';
import type { Conventions } from '../../state/conventions';
import type { Spot } from '../../state/treebank';

// The quick fixes that follow from the guidelines or the treebank's customs, with no model.

/** Brings a word's DEPS in line with the basic tree, with the edges of other words that follow. */
export function depsProposals(
  sentence: Sentence,
  word: number,
  { habits }: Conventions,
): Proposal[] {
  const row = sentence.words[word - 1];
  return findMismatches(sentence, habits)
    .filter((mismatch) => mismatch.row === row)
    .flatMap((mismatch) => {
      const cells = mendMismatch(sentence, mismatch, habits);
      if (cells.size === 0) return [];
      const title = 'Update DEPS from the basic tree';
      return { title, sideEffects: null, note: null, edits: depsEdits(sentence, cells) };
    });
}

/** Adds or removes the range line of a word's token. */
export function rangeProposals({ file, placed }: Omit<Spot, 'word'>, word: number): Proposal[] {
  const { sentence } = placed;
  return rangeFaults(sentence, file.treebank.conventions.customs).flatMap(({ row, fix }) => {
    if (!fix || Number(row.id) !== word) return [];
    const planned = planOperation(file, placed, fix.operation);
    if ('refusal' in planned) return [];
    const note = planned.warnings.join(' ') || null;
    return { title: fix.title, sideEffects: null, note, edits: planned.edits };
  });
}

export function isPunctuationError({ code }: Finding): boolean {
  return punctuationFixer.codes.some((cured) => cured === code);
}

/** Attaches the mark at fault, and, if that is not all there is to do, every mark of the sentence. */
export function punctuationProposals(
  sentence: Sentence,
  word: number,
  conventions: Conventions,
): Proposal[] {
  const propose = (arcs: readonly Attachment[]): Proposal => {
    const corrections = arcs.map(({ word, head, deprel }) => ({
      word,
      cells: { head: String(head), deprel },
    }));
    return proposalOf(sentence, corrections, [], conventions);
  };
  const [one, all] = [attachMark(sentence, word), attachPunctuation(sentence) ?? []];
  const proposals = one.length > 0 ? [propose(one)] : [];
  if (all.length > one.length)
    proposals.push({ ...propose(all), title: 'Attach all punctuation in this sentence' });
  return proposals;
}
