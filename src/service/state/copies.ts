import { duplicateKey } from '../../conllu/identity';
import { cachedByIdentity } from '../../conllu/identity-cache';
import { sentenceId, type Sentence } from '../../conllu/sentence';
import { hashText } from '../../trees/random';

let unnamed = 0;

/**
 * Is equal for copies: sentences with one `sent_id` and the same rows. Without an id, nothing shows
 * two to be one. It is kept, since working it out reads the sentence's rows.
 */
export const copyKey = cachedByIdentity((sentence: Sentence): number =>
  sentenceId(sentence) ? hashText(duplicateKey(sentence)) : --unnamed,
);

/** Something of each sentence, grouped by copies. The first of a group is the one that counts. */
export class CopyGroups<Item> {
  private readonly firsts = new Map<number, Item>();
  /** Few sentences have copies, so the rest get no list. */
  private readonly others = new Map<number, readonly Item[]>();

  get counted(): Iterable<Item> {
    return this.firsts.values();
  }

  of(sentence: Sentence): Item[] {
    const key = copyKey(sentence);
    const first = this.firsts.get(key);
    return first === undefined ? [] : [first, ...(this.others.get(key) ?? [])];
  }

  /**
   * @param weight -1 takes back an item that was added.
   * @param count Is told of the item that no longer counts, and then of the one that now does.
   */
  add(
    sentence: Sentence,
    item: Item,
    weight: 1 | -1,
    count?: (item: Item, weight: 1 | -1) => void,
  ): void {
    const key = copyKey(sentence);
    const before = this.of(sentence);
    const [first, ...others] =
      weight > 0 ? [...before, item] : before.filter((other) => other !== item);
    if (first === undefined) this.firsts.delete(key);
    else this.firsts.set(key, first);
    if (others.length === 0) this.others.delete(key);
    else this.others.set(key, others);
    if (first === before[0]) return;
    if (before.length > 0) count?.(before[0], -1);
    if (first !== undefined) count?.(first, 1);
  }
}
