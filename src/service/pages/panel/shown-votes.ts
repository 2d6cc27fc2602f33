import { cellsOf, describeVote, namesOf, valueOf, voterCount } from '../../../compare/votes';
import type { PlacedSentence } from '../../../conllu/sentence';
import type { ShownAdjudication, ShownVotes } from '../../../protocol/votes';
import { disputedRows } from '../../features/comparing/adjudicating';
import type { Adjudication } from '../../state/adjudications';
import { rowText } from './shown';

export function shownVotes(adjudication: Adjudication, placed: PlacedSentence): ShownVotes {
  const { sentence } = placed;
  const { ballot, polls } = adjudication.disputesOf(placed);
  const open = adjudication.openPolls(placed);
  return {
    annotators: ballot.versions.map(({ annotator }) => annotator.name),
    leftOut: ballot.leftOut.map(({ reason }) => reason),
    polls: polls.map((poll) => {
      const { word, aspect, votes } = poll;
      const isOpen = open.includes(poll);
      const options = votes.map((vote) => {
        const { head, deprel = '_' } = cellsOf(aspect, vote.value);
        return {
          value: vote.value,
          text: describeVote(sentence, aspect, vote),
          arc: head ? { head: Number(head), deprel: deprel === '_' ? null : deprel } : null,
          share: vote.versions.length / voterCount(poll),
          annotators: namesOf(vote),
          isChosen: !isOpen && vote.value === valueOf(sentence.words[word - 1], aspect),
        };
      });
      return { word, aspect, isOpen, options };
    }),
  };
}

export async function shownAdjudication(adjudication: Adjudication): Promise<ShownAdjudication> {
  const reliability = await adjudication.reliability();
  const rows = await disputedRows(adjudication);
  const lacking = await adjudication.countLacking();
  return {
    ...reliability,
    lacking,
    sentences: rows.map((row) => ({ ...row, text: rowText(row.text) })),
  };
}
