import { constructionOf } from '../../../findings/construction';
import type { ShownFamily } from '../../../protocol/review-messages';
import type { CorrectionRule, Repetition } from '../../features/review/repetition';
import type { Item, Review } from '../../features/review/review';
import type { Workspace } from '../../workspace';
import { concordanceLine, describeChange } from '../concordance';
import type { Ticks } from '../ticks';
import { describeReading, headsOf } from './shown-item';

/** Words on either side of a member, which has the screen's whole width. */
const REACH = 7;

/** The words on which the last decision could be repeated, as one. */
export type FamilyOffer =
  | (Repetition & { readonly verdict: 'apply' })
  | {
      readonly verdict: 'keep';
      readonly title: string;
      readonly members: readonly Item[];
      readonly note: string | undefined;
    };

/** The rest of the queue's items in the construction of one that was kept, if there are any. */
export async function doubtedAlike(
  review: Review,
  kept: Item,
  note?: string,
): Promise<FamilyOffer | undefined> {
  const title = constructionOf(kept) ?? '';
  const members = await review.itemsWhere(
    kept.file.treebank,
    (other) => constructionOf(other) === title,
  );
  return members.length > 0 ? { verdict: 'keep', title, members, note } : undefined;
}

export function ticked<Member>(members: readonly Member[], ticks: Ticks): Member[] {
  return members.filter((_, index) => ticks.has(String(index)));
}

export function shownFamily(
  workspace: Workspace,
  offer: FamilyOffer,
  ticks: Ticks,
  rule?: CorrectionRule,
): ShownFamily {
  const members = offer.members.map((member, index) => ({
    id: String(index),
    isTicked: ticks.has(String(index)),
    ...concordanceLine(workspace, member, headsOf(member), REACH),
    result:
      offer.verdict === 'keep' ? describeReading(member) : describeChange(member, member.cells),
    isDoubted: !('isDoubted' in member) || member.isDoubted === true,
  }));
  return { verdict: offer.verdict, title: offer.title, members, rule: rule ?? null };
}
