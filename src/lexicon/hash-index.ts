const NONE = -1;
const FIRST_BUCKETS = 64;
/** Entries for each bucket, when the table is full. */
const LOAD = 2;

/**
 * Items by a well-mixed 32-bit hash, several under one if need be. A treebank puts an entry here for
 * every word, and each takes about half of the room that it would in a `Map`.
 */
export class HashIndex<Item> {
  /** An entry is a position in these three. `next` chains a bucket's entries, and also the free ones. */
  private readonly items: (Item | undefined)[] = [];
  private hashes = new Int32Array(LOAD * FIRST_BUCKETS);
  private next = new Int32Array(LOAD * FIRST_BUCKETS);
  /** The ends of each bucket's chain. A file's sentences leave in the order that they came. */
  private oldest = new Int32Array(FIRST_BUCKETS).fill(NONE);
  private newest = new Int32Array(FIRST_BUCKETS).fill(NONE);
  private free = NONE;

  add(hash: number, item: Item): void {
    if (this.free === NONE && this.items.length === this.hashes.length) this.grow();
    const entry = this.free === NONE ? this.items.length : this.free;
    if (entry === this.free) this.free = this.next[entry];
    this.items[entry] = item;
    this.hashes[entry] = hash;
    this.link(entry);
  }

  delete(hash: number, item: Item): void {
    const { items, hashes, next, oldest, newest } = this;
    const bucket = this.bucketOf(hash);
    let [before, entry] = [NONE, oldest[bucket]];
    while (entry !== NONE && (hashes[entry] !== hash || items[entry] !== item))
      [before, entry] = [entry, next[entry]];
    if (entry === NONE) return;
    if (before === NONE) oldest[bucket] = next[entry];
    else next[before] = next[entry];
    if (newest[bucket] === entry) newest[bucket] = before;
    items[entry] = undefined;
    next[entry] = this.free;
    this.free = entry;
  }

  /** In the order of their adding, if nothing was ever deleted. None if there are more than `most`. */
  itemsAt(hash: number, most: number): Item[] {
    const found: Item[] = [];
    for (let entry = this.oldest[this.bucketOf(hash)]; entry !== NONE; entry = this.next[entry])
      if (this.hashes[entry] === hash && found.push(this.items[entry] as Item) > most) return [];
    return found;
  }

  private bucketOf(hash: number): number {
    return (hash ^ (hash >>> 16)) & (this.newest.length - 1);
  }

  private link(entry: number): void {
    const bucket = this.bucketOf(this.hashes[entry]);
    this.next[entry] = NONE;
    if (this.newest[bucket] === NONE) this.oldest[bucket] = entry;
    else this.next[this.newest[bucket]] = entry;
    this.newest[bucket] = entry;
  }

  /** Only when no entry is free. */
  private grow(): void {
    const { hashes } = this;
    this.hashes = new Int32Array(2 * hashes.length);
    this.hashes.set(hashes);
    this.next = new Int32Array(2 * hashes.length);
    this.oldest = new Int32Array(2 * this.oldest.length).fill(NONE);
    this.newest = this.oldest.slice();
    for (let entry = 0; entry < hashes.length; entry++) this.link(entry);
  }
}
