/** How many observations a wider context is worth. Under 1, so that a single example can decide. */
const WEIGHT_OF_WIDER = 0.9;

interface Outcomes {
  total: number;
  readonly outcomes: Map<string, number>;
  /** Most contexts are the narrowest, and have none. */
  narrower?: Map<string, Outcomes>;
}

/**
 * Counts outcomes in nested contexts. A context is a list of facts, the widest first. Each of its
 * beginnings is counted too, so that a context never seen is judged by the wider ones.
 */
export class ContextTally {
  private readonly widest = new Map<string, Outcomes>();

  /** @param isParticular The outcome says nothing about any other context. */
  add(context: readonly string[], outcome: string, weight: number, isParticular = false): void {
    let level = this.widest;
    for (let depth = 0; depth < context.length; depth++) {
      let counts = level.get(context[depth]);
      if (!counts) {
        counts = { total: 0, outcomes: new Map(), narrower: undefined };
        level.set(context[depth], counts);
      }
      counts.total += weight;
      if (counts.total <= 0) {
        level.delete(context[depth]);
        return;
      }
      if (!isParticular || depth === context.length - 1) {
        const count = (counts.outcomes.get(outcome) ?? 0) + weight;
        if (count > 0) counts.outcomes.set(outcome, count);
        else counts.outcomes.delete(outcome);
      }
      if (depth < context.length - 1) level = counts.narrower ??= new Map();
    }
  }

  /** The share of the outcomes that pass a test, smoothed towards the wider contexts. 0 if unseen. */
  share(context: readonly string[], test: (outcome: string) => boolean): number {
    let share: number | undefined;
    for (const { total, outcomes } of this.along(context)) {
      let passed = 0;
      for (const [outcome, count] of outcomes) if (test(outcome)) passed += count;
      share = (passed + WEIGHT_OF_WIDER * (share ?? passed / total)) / (total + WEIGHT_OF_WIDER);
    }
    return share ?? 0;
  }

  /** The counts of exactly this context. */
  outcomes(context: readonly string[]): ReadonlyMap<string, number> {
    return this.along(context).at(context.length - 1)?.outcomes ?? new Map();
  }

  private along(context: readonly string[]): Outcomes[] {
    const found: Outcomes[] = [];
    for (const fact of context) {
      const counts = (found.length > 0 ? found[found.length - 1].narrower : this.widest)?.get(fact);
      if (!counts) break;
      found.push(counts);
    }
    return found;
  }
}
