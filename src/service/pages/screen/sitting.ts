import { KIND_NAMES } from '../../../findings/kinds';
import { counted } from '../../../findings/wording';
import type { ShownArc } from '../../../protocol/messages';
import type { Tick } from '../../../protocol/preview';
import type { ItemVerdict, ShownReview } from '../../../protocol/review-messages';
import type { Direction } from '../../changes/history';
import { forcedArcs } from '../../changes/proposals';
import { checkedCells } from '../../changes/typed-cells';
import { repetitionOf, ruleFor, type CorrectionRule } from '../../features/review/repetition';
import type { Item } from '../../features/review/review';
import type { ReviewList } from '../../features/review/review-list';
import { breathe } from '../../pacing';
import type { Workspace } from '../../workspace';
import { describeChange } from '../concordance';
import type { PageOutcome } from '../outcome';
import { Ticks } from '../ticks';
import type { ScreenEditor } from './editor';
import { doubtedAlike, shownFamily, ticked, type FamilyOffer } from './offer';
import { progressOf } from './progress';
import { shownItem } from './shown-item';

/** One reviewer's way through a queue: the item on show, the family on offer, and what has been done. */
export class Sitting {
  revision = 0;
  /** It is looked for while the next item is drawn. */
  private offering: Promise<FamilyOffer | undefined> | undefined;
  private offer: FamilyOffer | undefined;
  /** Replaced at each tick, which makes another revision. */
  private previewed: { readonly offer: FamilyOffer; readonly ticks: Ticks } | undefined;
  /** What `revision` stands for. */
  private identity: readonly unknown[] = [];
  /** What has been found out about this revision since it was first shown. */
  private details: { forced?: readonly ShownArc[]; rule?: CorrectionRule } = {};

  /** @param onLearned Something more is known of what is on show. */
  constructor(
    private readonly workspace: Workspace,
    private readonly editor: Pick<ScreenEditor, 'saveRule'>,
    private readonly outcome: PageOutcome,
    readonly list: ReviewList,
    private readonly onLearned: () => void,
  ) {}

  /** Of the item on show. */
  async decide(verdict: ItemVerdict): Promise<void> {
    const { workspace, list, outcome } = this;
    const { current: item, review } = list;
    if (!item) return;
    const name = `‘${item.placed.sentence.words[item.word - 1].form}’`;
    if (verdict.type === 'keep') {
      if (!outcome.report(await review.keep([item], verdict.note), `Kept ${name}.`)) return;
      return this.goOn(() => doubtedAlike(review, item, verdict.note));
    }

    const cells = verdict.type === 'apply' ? item.cells : checkedCells(item, verdict.cells);
    if (!cells) return outcome.refuse('There is no suggestion to apply.');
    if ('refusal' in cells) return outcome.refuse(cells.refusal);
    const change = describeChange(item, cells);
    if (!change) return outcome.refuse('The word is annotated so already.');
    const changing = verdict.type === 'apply' ? review.apply([item]) : review.correct(item, cells);
    if (!outcome.report(await changing, `Changed ${name}: ${change}.`)) return;
    return this.goOn(async () => {
      const family = await repetitionOf(workspace, review, item, cells);
      return family && { ...family, verdict: 'apply' };
    });
  }

  step(offset: number): Promise<void> {
    this.closePreview();
    return this.list.step(offset);
  }

  async previewOffer(): Promise<void> {
    const offer = await this.offering;
    if (offer) this.previewed = { offer, ticks: new Ticks() };
    else this.outcome.refuse('No other word is like that of the last decision.');
  }

  tick(tick: Tick): void {
    this.previewed?.ticks.set(tick);
    this.previewed &&= { ...this.previewed };
  }

  closePreview(): void {
    this.previewed = undefined;
  }

  /** @param savesRule The one on show. */
  async decidePreviewed(savesRule: boolean): Promise<void> {
    const { previewed, outcome, editor } = this;
    if (!previewed) return;
    const { review } = this.list;
    const { offer, ticks } = previewed;
    const items = ticked<Item>(offer.members, ticks);
    const isFix = offer.verdict === 'apply';
    const rule = savesRule ? this.details.rule : undefined;
    if (savesRule && !rule) return outcome.refuse('The rule is not known yet.');
    this.closePreview();

    outcome.tell('');
    if (items.length > 0) {
      const result = await (isFix ? review.apply(items) : review.keep(items, offer.note));
      const words = review.decisions.at(-1)?.items.length ?? 0;
      if (!outcome.report(result, `${isFix ? 'Changed' : 'Kept'} ${counted(words, 'word')}.`))
        return;
      if (words < items.length) outcome.add('', true);
    }
    await this.goOn();
    if (isFix && rule)
      await editor.saveRule(offer.corrected.file, rule).then(
        (name) => outcome.add(`The rule is saved in ${name}.`),
        ({ message }: Error) => outcome.add(`The rule is not saved. ${message}`, true),
      );
  }

  async replay(direction: Direction): Promise<void> {
    if (this.outcome.replayed(await this.list.replay(direction))) await this.goOn();
  }

  show(): Omit<ShownReview, 'outcome' | 'needsAdapting'> {
    this.revise();
    const { workspace, list, offer, previewed, details } = this;
    const { current, counts } = list;
    return {
      status: 'ready',
      revision: this.revision,
      kinds: [...KIND_NAMES].map(([code, name]) => ({ code, name, count: counts.get(code) ?? 0 })),
      item: current
        ? shownItem(workspace, current, list.precedentsOf(current), details.forced)
        : null,
      family: previewed
        ? shownFamily(workspace, previewed.offer, previewed.ticks, details.rule)
        : null,
      progress: progressOf(list.review.decisions),
      offer: offer ? { verdict: offer.verdict, words: offer.members.length } : null,
      notes: list.review.notes,
    };
  }

  /** After a decision, or after one is undone. */
  private async goOn(findOffer?: () => Promise<FamilyOffer | undefined>): Promise<void> {
    this.previewed = this.offering = this.offer = undefined;
    await this.list.refresh();
    // Whatever fails here fails for the queue too, and is told there.
    const offering = breathe()
      .then(() => findOffer?.())
      .catch(() => undefined);
    this.offering = offering;
    void offering.then((offer) => {
      if (!offer || offering !== this.offering) return;
      this.offer = offer;
      this.onLearned();
    });
  }

  private revise(): void {
    const { list, previewed } = this;
    const item = list.current;
    const identity = previewed
      ? [previewed]
      : [item?.key, item?.placed.sentence.source, JSON.stringify(item?.cells)];
    if (identity.every((part, index) => part === this.identity[index])) return;
    this.identity = identity;
    const revision = ++this.revision;
    this.details = {};
    void this.findDetails().then(
      (details) => {
        if (!details || revision !== this.revision) return;
        this.details = details;
        this.onLearned();
      },
      // The decision would fail in the same way, and say so.
      () => {},
    );
  }

  /** They take the parser, or a pass through the treebank. */
  private async findDetails(): Promise<Sitting['details'] | undefined> {
    const { previewed, list } = this;
    await breathe();
    if (previewed?.offer.verdict === 'apply')
      return {
        rule: await ruleFor(previewed.offer, ticked(previewed.offer.members, previewed.ticks)),
      };
    const { current: item } = list;
    const { head, deprel = null } = item?.cells ?? {};
    if (previewed || !item || head === undefined) return undefined;
    const wanted = { word: item.word, head: Number(head), deprel };
    const forced = await forcedArcs(this.workspace, item, wanted);
    return forced.length > 0 ? { forced } : undefined;
  }
}
