import type { Tick } from '../../protocol/preview';

/** Which rows of a preview are ticked. A page draws these, and its change is made from these. */
export class Ticks {
  /** Of the rows that no tick has named, such as those that are not yet listed. */
  others = true;
  private readonly named = new Map<string, boolean>();

  has(id: string): boolean {
    return this.named.get(id) ?? this.others;
  }

  set({ ids, isTicked }: Omit<Tick, 'type'>): void {
    if (ids) return ids.forEach((id) => this.named.set(id, isTicked));
    this.named.clear();
    this.others = isTicked;
  }
}
