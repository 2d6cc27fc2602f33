import { KIND_NAMES } from '../../../findings/kinds';
import { counted } from '../../../findings/wording';
import type { Notice, ShownArc } from '../../../protocol/messages';
import type { Tick } from '../../../protocol/preview';
import type { ShownReview, Verdict } from '../../../protocol/review-messages';
import type { ChangeResult } from '../../changes/commit';
import { breathe } from '../../pacing';
import type { Service } from '../../service';
import { Ticks } from '../../ticks';
import { familyOf, ruleFor, type FamilyRule } from '../family';
import { forcedArcs } from '../fixes';
import type { Item } from '../review';
import type { ReviewList } from '../review-list';
import type { ScreenEditor } from './editor';
import { doubtedAlike, shownFamily, ticked, type Offer } from './offer';
import { Progress } from './progress';
import { describeChange, shownItem } from './shown-item';
import { checkedCells } from './typed-cells';

/** One reviewer's way through a queue: the item on show, the family on offer, and what has been done. */
export class Sitting {
  revision = 0;
  outcome: Notice | null = null;
  private readonly progress = new Progress();
  /** It is looked for while the next item is drawn. */
  private offering: Promise<Offer | undefined> | undefined;
  private offer: Offer | undefined;
  /** Replaced at each tick, which makes another revision. */
  private previewed: { readonly offer: Offer; readonly ticks: Ticks } | undefined;
  /** What `revision` stands for. */
  private identity: readonly unknown[] = [];
  /** What has been found out about this revision since it was first shown. */
  private details: { forced?: readonly ShownArc[]; rule?: FamilyRule } = {};

  /** @param onLearned Something more is known of what is on show. */
  constructor(
    private readonly service: Service,
    private readonly editor: Pick<ScreenEditor, 'saveRule'>,
    readonly list: ReviewList,
    private readonly onLearned: () => void,
  ) {}

  /** Of the item on show. */
  async decide(verdict: Verdict): Promise<void> {
    const { service, list } = this;
    const { current: item, review } = list;
    if (!item) return;
    const name = `‘${item.placed.sentence.words[item.word - 1].form}’`;
    if (verdict.type === 'keep') {
      if (!this.note(await review.keep([item], verdict.note), `Kept ${name}.`)) return;
      return this.goOn(false, 1, () => doubtedAlike(review, item, verdict.note));
    }

    const cells = verdict.type === 'apply' ? item.cells : checkedCells(item, verdict.cells);
    if (!cells) return this.refuse('There is no suggestion to apply.');
    if ('refusal' in cells) return this.refuse(cells.refusal);
    const change = describeChange(item, cells);
    if (!change) return this.refuse('The word is annotated so already.');
    const changing = verdict.type === 'apply' ? review.apply([item]) : review.correct(item, cells);
    if (!this.note(await changing, `Changed ${name}: ${change}.`)) return;
    return this.goOn(true, 1, async () => {
      const family = await familyOf(service, review, item, cells);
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
    else this.refuse('No other word is like that of the last decision.');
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
    const { previewed, list } = this;
    if (!previewed) return;
    const { offer, ticks } = previewed;
    const items = ticked<Item>(offer.members, ticks);
    const words = counted(items.length, 'word');
    const isFix = offer.verdict === 'apply';
    const rule = savesRule ? this.details.rule : undefined;
    if (savesRule && !rule) return this.refuse('The rule is not known yet.');
    this.closePreview();

    if (items.length > 0) {
      const result = await (isFix ? list.review.apply(items) : list.review.keep(items, offer.note));
      if (!this.note(result, `${isFix ? 'Changed' : 'Kept'} ${words}.`)) return;
      await this.goOn(isFix, items.length);
    }
    if (!isFix || !rule) return;
    const done = items.length > 0 ? `${this.outcome?.text} ` : '';
    this.outcome = await this.editor.saveRule(offer.corrected.file, rule).then(
      (name) => ({ text: `${done}The rule is saved in ${name}.`, isWarning: false }),
      ({ message }: Error) => ({
        text: `${done}The rule is not saved. ${message}`,
        isWarning: true,
      }),
    );
    this.offering = this.offer = undefined;
  }

  async replay(direction: 'undo' | 'redo'): Promise<void> {
    const result = await this.list.replay(direction);
    const refusal = 'refusal' in result ? result.refusal : undefined;
    this.previewed = this.offering = this.offer = undefined;
    const done = direction === 'undo' ? 'The last decision is undone.' : 'The decision is redone.';
    if (this.note(refusal ? { refusal } : { notes: [] }, done)) this.progress[direction]();
    await this.list.refresh();
  }

  refuse(reason: string): void {
    this.outcome = { text: `Nothing was changed. ${reason}`, isWarning: true };
  }

  show(): Omit<ShownReview, 'outcome' | 'needsAdapting'> {
    this.revise();
    const { service, list, offer, previewed, details } = this;
    const { current, counts } = list;
    return {
      status: 'ready',
      revision: this.revision,
      kinds: [...KIND_NAMES].map(([code, name]) => ({ code, name, count: counts.get(code) ?? 0 })),
      item: current
        ? shownItem(service, current, list.precedentsOf(current), details.forced)
        : null,
      family: previewed
        ? shownFamily(service, previewed.offer, previewed.ticks, details.rule)
        : null,
      progress: this.progress.shown,
      offer: offer ? { verdict: offer.verdict, words: offer.members.length } : null,
      notes: list.review.notes,
    };
  }

  /** After a decision. */
  private async goOn(
    isCorrection: boolean,
    words: number,
    findOffer?: () => Promise<Offer | undefined>,
  ): Promise<void> {
    this.progress.add({ isCorrection, words });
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
    const forced = await forcedArcs(this.service, item, wanted);
    return forced.length > 0 ? { forced } : undefined;
  }

  /** Tells the user what came of a decision. False if it was refused. */
  private note(result: ChangeResult, done: string): boolean {
    if ('refusal' in result) this.refuse(result.refusal);
    else this.outcome = { text: [done, ...result.notes].join(' '), isWarning: false };
    return !('refusal' in result);
  }
}
