import { bareText } from '../../conllu/identity';
import { readSentence } from '../../conllu/read';
import {
  metadata,
  sentenceId,
  type Column,
  type PlacedSentence,
  type Row,
  type Sentence,
} from '../../conllu/sentence';
import type { Finding } from '../finding';
import { placeOfCells, placeOfSentence } from '../place';
import { counted } from '../wording';

/** A sentence of a release or of its sources. Its rows are read again only if it has a twin. */
export interface Entry
  extends Omit<PlacedSentence, 'sentence'>, Pick<Sentence, 'source' | 'layout'> {
  /** As messages name it. */
  readonly file: string;
  readonly id: string | undefined;
  /** Without white space. */
  readonly text: string;
  /** Its words in lower case, between spaces, without punctuation. */
  readonly wording: string;
  /** The id of the document that it starts. */
  readonly document: string | undefined;
}

/** A finding on an entry's file. */
export type EntryFinding = readonly [Entry, Finding];

export function entryOf(file: string, { sentence, line, number }: PlacedSentence): Entry {
  const { source, layout } = sentence;
  const wording = sentence.words
    .map(({ form }) => form.replace(/[\p{P}\s]/gu, ''))
    .filter((form) => form !== '')
    .join(' ')
    .toLowerCase();
  const [id, document] = [sentenceId(sentence), metadata(sentence, 'newdoc id')];
  return { file, line, number, source, layout, id, text: bareText(sentence), wording, document };
}

export function sentenceOf({ source, layout }: Entry): Sentence {
  return readSentence(source, layout);
}

export function placeOfEntry({ line, number }: Entry): Pick<Finding, 'line' | 'sentence'> {
  return { line, sentence: number };
}

/** `dev.conllu:12` */
export function nameEntry({ file, line }: Entry): string {
  return `${file}:${line + 1}`;
}

export interface Difference {
  /** The first cell that differs. */
  readonly place: ReturnType<typeof placeOfCells>;
  /** "UPOS of ‘saw’ is VERB here and NOUN there" */
  readonly description: string;
}

/** Of the columns that both have. Undefined if there is none. */
export function differenceOf(
  entry: Entry,
  other: Entry,
  columns: readonly Column[],
): Difference | undefined {
  if (entry.source === other.source) return undefined;
  const placed = { ...entry, sentence: sentenceOf(entry) };
  const [mine, theirs] = [placed.sentence.rows, sentenceOf(other).rows];
  if (mine.length !== theirs.length || mine.some(({ id }, index) => id !== theirs[index].id)) {
    const parting = mine.find(
      ({ id, form }, index) => id !== theirs[index]?.id || form !== theirs[index].form,
    );
    const row = parting ?? mine.at(-1);
    return {
      place: row ? placeOfCells(placed, row, ['form']) : placeOfSentence(placed),
      description: 'its words or empty nodes are others there',
    };
  }

  const shared = columns.filter(
    (name) => entry.layout.includes(name) && other.layout.includes(name),
  );
  const cells = mine.flatMap((row, index) =>
    shared.flatMap((column): [Row, Column, string][] =>
      row[column] === theirs[index][column] ? [] : [[row, column, theirs[index][column]]],
    ),
  );
  if (cells.length === 0) return undefined;
  const [[row, column, there]] = cells;
  const more = cells.length > 1 ? `; ${counted(cells.length, 'cell')} differ` : '';
  return {
    place: placeOfCells(placed, row, [column]),
    description: `${column.toUpperCase()} of ‘${row.form}’ is ${row[column]} here and ${there} there${more}`,
  };
}
