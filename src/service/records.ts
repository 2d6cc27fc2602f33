import { headlineOf } from '../findings/chance';
import type { Cells, Finding, Severity } from '../findings/finding';

/** A finding as `check --format json` and the library give it. Everything counts from 1. Other programs rely on these fields. */
export interface FindingRecord {
  readonly file: string;
  readonly line: number;
  readonly column?: number;
  /** Just past the last character. */
  readonly endColumn?: number;
  readonly sentence: number | null;
  readonly word: number | null;
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  readonly level?: number;
  readonly url?: string;
  /** From 0 to 1, that a maintainer would change it. Findings of the model and of the counts have one. */
  readonly chance?: number;
  readonly score?: number;
  /** What the model or the counts give the annotation and the suggestion. */
  readonly evidence?: { readonly annotated: string; readonly suggested?: string };
  /** The suggested cells of the word. */
  readonly cells?: Cells;
  readonly suggestion?: { readonly head: number; readonly deprel: string | null };
  /** The other arcs that change with the suggestion. */
  readonly moved?: readonly { word: number; head: number; deprel: string | null }[];
  readonly suggestedTag?: string;
  readonly sent_id?: string;
  /** The sentence, with the word in square brackets and the heads in question in braces. */
  readonly text?: string;
  /** The words that would move with it to the suggested head. */
  readonly phrase?: string;
  readonly precedents?: readonly PrecedentsRecord[];
}

/** Where else the treebank has the annotation, or the suggestion. */
export interface PrecedentsRecord {
  readonly side: 'annotated' | 'suggested';
  readonly count: number;
  /** What they have in common with the word. */
  readonly likeness: string;
  /** The first few. */
  readonly examples: readonly {
    readonly file: string;
    readonly line: number;
    readonly text: string;
  }[];
}

export function recordOf(file: string, finding: Finding): FindingRecord {
  const {
    line,
    span,
    sentence,
    word = null,
    code,
    severity,
    level,
    url,
    chance,
    score,
    evidence,
    moved,
    columns,
    cells,
  } = finding;
  const { head, deprel = '_', upos } = cells ?? {};
  const fields = {
    file,
    line: line + 1,
    // A finding about whole cells is placed by its word.
    ...(span && !columns && { column: span.start + 1, endColumn: span.end + 1 }),
    sentence: sentence || null,
    word,
    code,
    severity,
    message: headlineOf(finding),
    level,
    url,
    chance,
    score,
    evidence: evidence && {
      annotated: evidence.annotated.probability,
      ...(evidence.suggested && { suggested: evidence.suggested.probability }),
    },
    suggestion:
      head === undefined
        ? undefined
        : { head: Number(head), deprel: deprel === '_' ? null : deprel },
    moved,
    suggestedTag: upos,
    cells,
  };
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as typeof fields;
}
