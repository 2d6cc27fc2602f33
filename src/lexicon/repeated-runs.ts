import type { Sentence } from '../conllu/sentence';
import { hashText } from '../trees/random';
import { HashIndex } from './hash-index';
import { headwordOf } from './lexicon';

/** Words that two sentences share. Place 0 is a sentence's start, and the place after its last word its end. */
export interface Run {
  readonly other: Sentence;
  readonly first: number;
  readonly last: number;
  /** What to add to a place to have it in the other sentence. */
  readonly shift: number;
}

/** A sentence's start and end count as words, and a shorter sentence is one run. */
const SHORTEST_RUN = 5;
/** Comparing takes quadratic time, so a run that more sentences have is passed over. */
const MOST_HOLDERS = 100;
const EDGE = '\n';

/** Finds the runs of words that a sentence shares with others, case aside. */
export class RepeatedRuns {
  /** By the hash of a shortest run. */
  private readonly holders = new HashIndex<Sentence>();

  /**
   * @param weight -1 takes back a sentence that was added.
   * @returns The other sentences whose runs may have changed.
   */
  add(sentence: Sentence, weight: 1 | -1): Sentence[] {
    if (!sentence.intact) return [];
    const affected: Sentence[] = [];
    for (const hash of new Set(hashesOf(tokensOf(sentence)))) {
      if (weight < 0) this.holders.delete(hash, sentence);
      affected.push(...this.holders.itemsAt(hash, MOST_HOLDERS));
      if (weight > 0) this.holders.add(hash, sentence);
    }
    return affected;
  }

  /** Each is as long as it can be. */
  runsOf(sentence: Sentence): Run[] {
    const own = tokensOf(sentence);
    const starts = new Map<Sentence, number[]>();
    hashesOf(own).forEach((hash, start) => {
      for (const other of this.holders.itemsAt(hash, MOST_HOLDERS))
        if (other !== sentence && !starts.get(other)?.push(start)) starts.set(other, [start]);
    });
    return [...starts].flatMap(([other, places]) => runsThrough(places, own, other));
  }
}

function runsThrough(places: readonly number[], own: readonly string[], other: Sentence): Run[] {
  const theirs = tokensOf(other);
  const runs: Run[] = [];
  const ends = new Map<number, number>();
  for (const place of places) {
    theirs.forEach((token, at) => {
      const shift = at - place;
      if (token !== own[place] || (ends.get(shift) ?? -1) >= place) return;
      let [first, last] = [place, place];
      while (first > 0 && own[first - 1] === theirs[first - 1 + shift]) first--;
      while (last + 1 < own.length && own[last + 1] === theirs[last + 1 + shift]) last++;
      ends.set(shift, last);
      if (last - first + 1 >= Math.min(SHORTEST_RUN, own.length))
        runs.push({ other, first, last, shift });
    });
  }
  return runs;
}

function tokensOf({ words }: Sentence): string[] {
  return [EDGE, ...words.map(({ form }) => headwordOf(form)), EDGE];
}

/** One for each place where a shortest run starts. They have 30 bits, which V8 stores unboxed. */
function hashesOf(tokens: readonly string[]): number[] {
  const length = Math.min(SHORTEST_RUN, tokens.length);
  const ofTokens = tokens.map(hashText);
  return ofTokens.slice(length - 1).map((_, start) => {
    let hash = 0;
    for (let at = start; at < start + length; at++)
      hash = Math.imul(hash, 0x9e3779b1) ^ ofTokens[at];
    return hash >>> 2;
  });
}
