import { fromArcScores } from '../../src/trees/arc-scores';
import { bestHeads } from '../../src/trees/best-tree';
import type { TreeDistribution } from '../../src/trees/distribution';
import { logWeights } from '../../src/trees/log-weights';
import { plainMarginals } from '../../src/trees/marginals';
import { seededRandom, type Random } from '../../src/trees/random';
import {
  RelationDistribution,
  RelationInventory,
  type RelationScorer,
} from '../../src/trees/relations';
import { fromTransitions } from '../../src/trees/transition-distribution';
import { SWAP, type ActionScorer } from '../../src/trees/transitions';
import { arcIndex, type ArcMatrix } from '../../src/trees/tree';
import type { Measurement } from '../measuring/measurement';

/** The tree mathematics alone, on made-up scores, in CPU time. */
export function benchTrees(): Measurement[] {
  const random = seededRandom(1);
  const relations = randomRelations(random);
  const graph = (scores: ArcMatrix, temperature = 1): TreeDistribution =>
    fromArcScores(scores, { temperature, singleRoot: true, relations });
  const rows = [];

  for (const size of [25, 100]) {
    const matrices = Array.from({ length: 50 }, () => randomScores(size, random));
    rows.push(
      {
        name: `Best tree, ${size} words, random scores`,
        value: microsecondsEach(matrices, (scores) => bestHeads(scores, true)),
        unit: 'µs',
      },
      {
        name: `Exact marginals, ${size} words, random scores`,
        value: microsecondsEach(matrices, (scores) =>
          plainMarginals(logWeights(scores, 1, true, 1)),
        ),
        unit: 'µs',
      },
    );
  }

  const matrices = Array.from({ length: 10 }, () => randomScores(25, random));
  const scorers = Array.from({ length: 10 }, () => randomActions(random));
  const transition = (scorer: ActionScorer): TreeDistribution =>
    fromTransitions(25, scorer, { temperature: 1, relations });
  rows.push(
    {
      name: '100 labelled samples, 25 words, random arc scores',
      value: microsecondsEach(matrices, (scores) => graph(scores).sample(100, 0)) / 1e3,
      unit: 'ms',
    },
    {
      name: '100 labelled samples, 25 words, random action scores',
      value: microsecondsEach(scorers, (scorer) => transition(scorer).sample(100, 0)) / 1e3,
      unit: 'ms',
    },
  );

  const long = peakedScores(999, random);
  for (const temperature of [1, 0.1]) {
    const microseconds = cpuMicroseconds(() => {
      const distribution = graph(long, temperature);
      distribution.exact?.marginals();
      distribution.sample(100, 0);
    });
    rows.push({
      name: `Marginals and 100 samples, 999 words, peaked scores, T = ${temperature}`,
      value: microseconds / 1e6,
      unit: 's',
    });
  }
  return rows;
}

/** The median of several rounds, after as many that let the compiler warm up. */
function microsecondsEach<Input>(inputs: readonly Input[], run: (input: Input) => unknown): number {
  const round = (): number => {
    let runs = 0;
    let microseconds = 0;
    for (; microseconds < 60_000; runs += inputs.length) {
      microseconds += cpuMicroseconds(() => inputs.forEach(run));
    }
    return microseconds / runs;
  };
  return Array.from({ length: 10 }, round)
    .slice(5)
    .sort((first, second) => first - second)[2];
}

function cpuMicroseconds(run: () => void): number {
  const start = process.cpuUsage();
  run();
  const { user, system } = process.cpuUsage(start);
  return user + system;
}

function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

function randomScores(size: number, random: Random): ArcMatrix {
  return { size, values: Float64Array.from({ length: size * (size + 1) }, () => normal(random)) };
}

/** Like a parser on run-on text: sure of nearby heads, so that its choices form many cycles. */
function peakedScores(size: number, random: Random): ArcMatrix {
  const { values } = randomScores(size, random);
  for (let word = 1; word <= size; word++) {
    for (let head = 0; head <= size; head++) {
      const index = arcIndex(size, word, head);
      values[index] = 3 * values[index] - Math.min(16, Math.abs(word - head));
    }
    const favourite = word + (random() < 0.5 ? -1 : 1) * (1 + Math.floor(3 * random()));
    values[arcIndex(size, word, favourite > 0 && favourite <= size ? favourite : 0)] +=
      30 * random();
  }
  return { size, values };
}

/** As many labels as the bundled model has: 37 universal relations, 140 with subtypes. */
function randomRelations(random: Random): RelationScorer {
  const inventory = new RelationInventory(
    Array.from({ length: 140 }, (_, index) => `${index % 37}:${index}`),
  );
  const logits = Array.from({ length: 64 }, () =>
    Float32Array.from({ length: 37 + 140 }, () => 3 * normal(random)),
  );
  return (arcs) =>
    arcs.map(
      ({ word, head }) => new RelationDistribution(inventory, logits[(word + 7 * head) % 64], 1),
    );
}

function randomActions(random: Random): ActionScorer {
  const table = Array.from({ length: 4096 }, () => normal(random));
  return (s2, s1, s0, b0, logits) => {
    for (let action = 0; action < logits.length; action++) {
      logits[action] = table[(s2 * 997 + s1 * 131 + s0 * 17 + b0 * 5 + action) & 4095];
    }
    logits[SWAP] -= 3;
  };
}
