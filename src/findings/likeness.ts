import { attribute, type Row, type SentenceWord } from '../conllu/sentence';
import { changedFeatures } from '../lexicon/feature-changes';
import { hashText } from '../trees/random';
import type { Cells } from './finding';

/** Undefined where a word has none. */
type AttributeValue = string | undefined;

/** Something to be said of a word, which Grew can say too: of W, the word, or of H, its head. */
interface Attribute {
  read(row: Row, head: Row | undefined): AttributeValue;
  /** "It is one of these", or undefined if Grew cannot say that. */
  clause(values: readonly AttributeValue[]): string | undefined;
}

/** What some words have in common: for each of a few attributes, one of their values. */
export class Likeness {
  private readonly tests: { attribute: Attribute; values: Set<AttributeValue>; clause: string }[];

  private constructor(attributes: readonly Attribute[], examples: readonly SentenceWord[]) {
    this.tests = attributes.flatMap((attribute) => {
      const values = new Set(examples.map((example) => valueIn(example, attribute)));
      const clause = attribute.clause([...values]);
      return clause === undefined ? [] : { attribute, values, clause };
    });
  }

  /**
   * Three descriptions of words that needed one correction, the widest first: by their tags and their
   * fault, by the words themselves too, and by their heads too.
   * @param examples As they were before it.
   * @param change The cells that it changed in the first of them.
   */
  static of(
    examples: readonly SentenceWord[],
    change: Cells,
  ): Record<'tags' | 'words' | 'heads', Likeness> {
    const [{ sentence, word }] = examples;
    const row = sentence.words[word - 1];
    const isSyntactic = (change.head ?? change.deprel ?? change.upos) !== undefined;
    const isAttached = examples.every((example) => valueIn(example, RELATION));
    const tags = [
      cellOf('W', 'upos'),
      ...(['lemma', 'xpos'] as const).flatMap((column) =>
        column in change ? cellOf('W', column) : [],
      ),
      ...changedFeatures(row.feats, change.feats ?? row.feats).map(featureOf),
      ...(isSyntactic && isAttached ? [RELATION, DIRECTION, cellOf('H', 'upos')] : []),
    ];
    const words = [...tags, cellOf('W', nameColumn(row, change))];
    const head = [RELATION, cellOf('H', row.lemma === '_' ? 'form' : 'lemma')];
    const heads = isAttached ? [...new Set([...words, ...head])] : words;
    return {
      tags: new Likeness(tags, examples),
      words: new Likeness(words, examples),
      heads: new Likeness(heads, examples),
    };
  }

  /** The Grew request that finds the words that fit. */
  get pattern(): string {
    return `pattern {\n${this.tests.map(({ clause }) => `  ${clause};\n`).join('')}}`;
  }

  /** A few characters that tell it from others. */
  get id(): string {
    return hashText(this.pattern).toString(36).slice(-4);
  }

  fits(candidate: SentenceWord): boolean {
    return this.tests.every(({ attribute, values }) => values.has(valueIn(candidate, attribute)));
  }
}

/** What makes another word the same word: syntax goes by the lemma, and morphology by the form. */
export function nameColumn({ lemma }: Row, change: Cells): 'form' | 'lemma' {
  const isMorphological = (change.lemma ?? change.feats ?? change.xpos) !== undefined;
  return isMorphological || lemma === '_' ? 'form' : 'lemma';
}

/** A text as Grew reads it. */
export function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}

const RELATION: Attribute = {
  read: ({ head, deprel }) => given(head) && given(deprel),
  clause(values) {
    const labels = alternatives(values);
    return labels && `H -[${labels}]-> W`;
  },
};

const DIRECTION: Attribute = {
  read: (row, head) => head && (head.line < row.line ? 'H << W' : 'W << H'),
  clause: (values) => (values.length === 1 ? values[0] : undefined),
};

function cellOf(node: 'W' | 'H', column: 'form' | 'lemma' | 'upos' | 'xpos'): Attribute {
  return {
    read(row, head) {
      const cell = (node === 'W' ? row : head)?.[column];
      return column === 'form' ? cell : given(cell);
    },
    clause: (values) => featureTest(node, column, values),
  };
}

function featureOf(name: string): Attribute {
  return {
    read: ({ feats }) => attribute(feats, name),
    clause: (values) => featureTest('W', name, values),
  };
}

function featureTest(
  node: 'W' | 'H',
  name: string,
  values: readonly AttributeValue[],
): string | undefined {
  const some = alternatives(values);
  if (some) return `${node} [${name}=${some}]`;
  // A head without a value may be no head at all.
  return node === 'W' && values.length === 1 ? `W [!${name}]` : undefined;
}

function alternatives(values: readonly AttributeValue[]): string | undefined {
  if (!values.every((value) => value !== undefined)) return undefined;
  return values.map((value) => (/^[A-Za-z][\w:]*$/.test(value) ? value : quoted(value))).join('|');
}

function valueIn(
  { sentence: { words }, word }: SentenceWord,
  attribute: Attribute,
): AttributeValue {
  const row = words[word - 1];
  return attribute.read(row, words[Number(row.head) - 1])?.normalize();
}

function given(cell: AttributeValue): AttributeValue {
  return cell === '_' ? undefined : cell;
}
