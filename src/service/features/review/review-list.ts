import type { ArcUses } from '../../../findings/arc-uses';
import { constructionOf } from '../../../findings/construction';
import type { ConstructionScope, ReviewScope } from '../../../protocol/review-messages';
import type { ChangeResult } from '../../changes/commit';
import type { Direction } from '../../changes/history';
import { precedentsOf, type Precedents } from '../../precedents';
import type { Treebank } from '../../state/treebank';
import type { Workspace } from '../../workspace';
import type { Item, Review } from './review';

/** Listing a whole queue after each decision would take too long, so it ends this far after the reviewer's place. */
const AHEAD = 50;

/** A review's queue as a list, with the reviewer's place in it. */
export class ReviewList {
  items: readonly Item[] = [];
  index = 0;
  /** How many items of each code the whole queue has, whatever the filter. */
  counts: ReadonlyMap<string, number> = new Map();
  /** Of the one kind that is listed, if not all are. */
  code: string | undefined;
  /** The one that is listed, if it is so. It is listed whole. */
  construction: ConstructionScope | undefined;
  /** The sum of the whole queue's chances. */
  expected = 0;
  private readonly skipped = new Set<string>();
  /** The items to land on, when they are next listed. */
  private sought: readonly Item[] = [];

  private constructor(
    private readonly workspace: Workspace,
    readonly review: Review,
    private readonly arcUses: ReadonlyMap<Treebank, ArcUses>,
  ) {}

  static async of(workspace: Workspace, review: Review): Promise<ReviewList> {
    const arcUses = new Map<Treebank, ArcUses>();
    for (const treebank of review.treebanks)
      arcUses.set(treebank, await treebank.conventions.arcUses());
    return new ReviewList(workspace, review, arcUses);
  }

  get current(): Item | undefined {
    return this.items.at(this.index);
  }

  /** Stays on its item. If that has gone, the best that has not been skipped is next. */
  async refresh(): Promise<void> {
    const wanted = [...this.sought, this.current].map((item) => item?.key);
    // What is undone may have sunk since it was decided.
    const most =
      this.sought.length > 0 ? Infinity : Math.max(this.index, this.skipped.size) + AHEAD;
    const { construction } = this;
    const top = await this.review.top(construction ? 0 : most, this.code);
    const items = construction ? await this.itemsOf(construction) : top.items;
    const indexes = new Map<string | undefined, number>(items.map(({ key }, at) => [key, at]));
    const index =
      indexes.get(wanted.find((key) => indexes.has(key))) ??
      items.findIndex(({ key }) => !this.skipped.has(key));
    this.index = Math.max(index, 0);
    this.items = construction ? items : items.slice(0, this.index + AHEAD);
    this.counts = top.counts;
    this.expected = top.expected;
    this.sought = [];
  }

  /** Lists one kind of finding, one construction, or all, from the top if that is a change. */
  filter({ code, construction }: ReviewScope): Promise<void> {
    if (code !== this.code || construction !== this.construction)
      [this.items, this.index] = [[], 0];
    [this.code, this.construction] = [code, construction];
    return this.refresh();
  }

  /** Moves by so many items. After the last comes the first, which was skipped. */
  async step(offset: number): Promise<void> {
    if (this.index + offset >= this.items.length) await this.refresh();
    const { items, index } = this;
    if (items.length === 0) return;
    for (const { key } of items.slice(index, Math.max(index + offset, 0))) this.skipped.add(key);
    this.index = Math.max(index + offset, 0) % items.length;
    for (const { key } of items.slice(this.index)) this.skipped.delete(key);
  }

  /** Undoes or redoes the user's last action. If a decision of this review is undone, its item is the next to be landed on. */
  async replay(direction: Direction): Promise<ChangeResult> {
    const result = await this.workspace.changes[direction]();
    if ('refusal' in result || direction === 'redo') return result;
    this.sought = this.review.itemsOf(result.transaction);
    this.code &&= this.sought.at(0)?.code ?? this.code;
    this.construction &&= this.sought.map(scopeOf).at(0) ?? this.construction;
    return result;
  }

  precedentsOf(item: Item): Precedents | undefined {
    const arcUses = this.arcUses.get(item.file.treebank);
    return arcUses && precedentsOf(arcUses, item);
  }

  private async itemsOf({ name, treebank: key }: ConstructionScope): Promise<Item[]> {
    const treebank = this.review.treebanks.find(({ members }) => members.key === key);
    return treebank ? this.review.itemsWhere(treebank, (one) => constructionOf(one) === name) : [];
  }
}

export function scopeOf(item: Item): ConstructionScope {
  return { name: constructionOf(item) ?? '', treebank: item.file.treebank.members.key };
}
