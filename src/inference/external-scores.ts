import * as v from 'valibot';
import { sentenceId, type PlacedSentence, type Sentence } from '../conllu/sentence';
import { arcIndex, isTree, type Arc, type ArcMatrix, type CountedTree } from '../trees/tree';

// Another parser's output, as docs/formats.md describes it: JSON Lines, one object a sentence.

export type ExternalKind = 'scores' | 'trees';

export interface ImportedScores {
  readonly kind: 'scores';
  /** Logits; -Infinity forbids an arc. */
  readonly scores: ArcMatrix;
  readonly relations: readonly (Arc & { readonly probabilities: Record<string, number> })[];
}

export type ExternalDistribution =
  ImportedScores | { readonly kind: 'trees' | 'annotations'; readonly trees: CountedTree[] };

/** A line that has not been parsed yet. */
export interface ExternalLine {
  readonly kind: ExternalIndex['kind'];
  /** Counted from 1. Absent for one that was made from annotations. */
  readonly line?: number;
  readonly json: string;
}

/** A source of distributions that is no model. */
export interface ExternalIndex {
  /** Differs each time that a file is read. */
  readonly id: string;
  readonly kind: ExternalKind | 'annotations';
  find(placed: PlacedSentence): ExternalLine | undefined;
}

/** A line that does not fit its sentence. */
export class ExternalScoresError extends Error {}

/** Finds each sentence's line: by `sent_id` where the line gives one, and otherwise by order. */
export class ExternalScoresIndex implements ExternalIndex {
  readonly id = crypto.randomUUID();
  private readonly inOrder: { readonly entry: ExternalLine; readonly id?: string }[] = [];
  /** Null for an id that several lines have. */
  private readonly byId = new Map<string, ExternalLine | null>();
  private lines = 0;

  constructor(readonly kind: ExternalKind) {}

  get isEmpty(): boolean {
    return this.inOrder.length === 0;
  }

  /** To be called for every line of the file. */
  add(json: string): void {
    const entry = { kind: this.kind, line: ++this.lines, json };
    if (json.trim() === '') return;
    const id = sentenceIdOf(json);
    this.inOrder.push({ entry, id });
    if (id !== undefined) this.byId.set(id, this.byId.has(id) ? null : entry);
  }

  find({ sentence, number }: PlacedSentence): ExternalLine | undefined {
    const id = sentenceId(sentence);
    const inPlace = number > 0 ? this.inOrder.at(number - 1) : undefined;
    // Ids should be unique. Where they are not, the place in the file decides.
    if (inPlace?.id === id) return inPlace?.entry;
    const named = id === undefined ? undefined : this.byId.get(id);
    return named ?? (inPlace?.id === undefined ? inPlace?.entry : undefined);
  }
}

/** Works on a line that is not valid JSON too, so that its error names the right sentence. */
function sentenceIdOf(json: string): string | undefined {
  const literal = /"sent_id"\s*:\s*("(?:[^"\\]|\\.)*"|\d+)/.exec(json)?.[1];
  try {
    return literal && String(JSON.parse(literal));
  } catch {
    return literal;
  }
}

const Finite = v.pipe(v.number('must be a number'), v.finite('must be finite'));
const Probability = v.pipe(Finite, v.minValue(0, 'must not be negative'));
const Whole = v.pipe(Probability, v.integer('must be a whole number'));
const Label = v.pipe(
  v.string('must be a string'),
  v.regex(/^\S+$/, 'must be a label with no spaces'),
);
const list = <Item extends v.GenericSchema>(item: Item): v.ArraySchema<Item, string> =>
  v.array(item, 'must be a list');

const Common = v.object(
  {
    forms: v.nullish(list(v.string('must be a string'))),
    skipped: v.nullish(v.string('must be a string')),
  },
  'must be an object',
);
const Scores = v.object({
  logits: v.nullish(list(list(v.nullable(Finite)))),
  probabilities: v.nullish(list(list(v.nullable(Probability)))),
  relations: v.nullish(
    list(
      v.object(
        { word: Whole, head: Whole, probabilities: v.record(Label, Probability) },
        'is missing or malformed',
      ),
    ),
    [],
  ),
});
const Trees = v.object(
  {
    trees: list(
      v.object(
        { heads: list(Whole), deprels: v.nullish(list(Label), null), count: v.optional(Whole, 1) },
        'is missing or malformed',
      ),
    ),
  },
  'is missing',
);

/** @throws ImportError */
export function readExternalScores(
  { kind, json }: ExternalLine,
  sentence: Sentence,
): ExternalDistribution | { kind: 'skipped'; reason: string } {
  const data = parseJson(json);
  const { forms, skipped } = parsed(Common, data);
  if (skipped) return { kind: 'skipped', reason: skipped };
  checkForms(forms, sentence);
  return kind === 'scores'
    ? readScores(data, sentence.words.length)
    : { kind, trees: readTrees(data, sentence.words.length) };
}

function parseJson(json: string): unknown {
  // Python writes these bare words. -Infinity has a plain meaning; the others must reach the schema.
  const bareWords = /"(?:[^"\\]|\\.)*"|-?Infinity|NaN/g;
  const repaired = /Infinity|NaN/.test(json)
    ? json.replace(bareWords, (match) =>
        match === '-Infinity' ? 'null' : match.startsWith('"') ? match : `"${match}"`,
      )
    : json;
  try {
    return JSON.parse(repaired);
  } catch (error) {
    throw new ExternalScoresError(`The line is not valid JSON (${(error as Error).message}).`);
  }
}

function parsed<Schema extends v.GenericSchema>(
  schema: Schema,
  data: unknown,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (result.success) return result.output;
  const [{ path, message, received }] = result.issues;
  const place = path?.map(({ key }, depth) =>
    typeof key === 'number' ? `[${key}]` : `${depth ? '.' : ''}${key}`,
  );
  const found =
    received === 'undefined' ? '' : `, but is ${received.replace(/^"(NaN|Infinity)"$/, '$1')}`;
  throw new ExternalScoresError(`${place?.join('') ?? 'The line'} ${message}${found}.`);
}

function checkForms(forms: readonly string[] | null | undefined, { words }: Sentence): void {
  if (!forms) return;
  if (forms.length !== words.length) {
    throw new ExternalScoresError(
      `The line is stale: it has ${forms.length} words, but the sentence has ${words.length}.`,
    );
  }
  const index = words.findIndex(({ form }, at) => form !== forms[at]);
  if (index >= 0) {
    throw new ExternalScoresError(
      `The line is stale: its word ${index + 1} is ‘${forms[index]}’, but the sentence has ‘${words[index].form}’.`,
    );
  }
}

function readScores(data: unknown, size: number): ImportedScores {
  const { logits, probabilities, relations } = parsed(Scores, data);
  const rows = logits ?? probabilities;
  if (!rows || (logits && probabilities)) {
    throw new ExternalScoresError('The line needs either "logits" or "probabilities".');
  }
  const wrong = rows.findIndex((row) => row.length !== size + 1);
  if (rows.length !== size || wrong >= 0) {
    const found =
      rows.length !== size
        ? `there are ${rows.length} rows`
        : `row ${wrong + 1} has ${rows[wrong].length}`;
    throw new ExternalScoresError(
      `${size} words need ${size} rows of ${size + 1} numbers, but ${found}.`,
    );
  }
  for (const { word, head, probabilities: weights } of relations) {
    if (word < 1 || word > size || head > size || !Object.values(weights).some(Boolean)) {
      throw new ExternalScoresError(
        `The relations for word ${word}, head ${head} need an arc of this sentence and a probability above 0.`,
      );
    }
  }

  const values = new Float64Array(size * (size + 1));
  rows.forEach((row, index) =>
    row.forEach((value, head) => {
      values[arcIndex(size, index + 1, head)] =
        value === null ? -Infinity : logits ? value : Math.log(value);
    }),
  );
  return { kind: 'scores', scores: { size, values }, relations };
}

function readTrees(data: unknown, size: number): CountedTree[] {
  const { trees } = parsed(Trees, data);
  trees.forEach(({ heads, deprels }, index) => {
    if (heads.length !== size || (deprels && deprels.length !== size)) {
      const found = heads.length !== size ? `${heads.length} heads` : `${deprels?.length} deprels`;
      throw new ExternalScoresError(
        `Tree ${index + 1} has ${found}, but the sentence has ${size} words.`,
      );
    }
    if (!isTree(heads, false)) {
      throw new ExternalScoresError(
        `Tree ${index + 1} has a cycle, or a head outside the sentence.`,
      );
    }
  });
  const drawn = trees.filter(({ count }) => count > 0);
  if (drawn.length === 0) throw new ExternalScoresError('The line lists no trees.');
  return drawn;
}
