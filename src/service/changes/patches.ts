import { indexAt, type ConlluDocument } from '../../conllu/document';
import { applyEdits, shiftEdits, type TextEdit } from '../../conllu/edits';
import { difference } from '../../conllu/fixes/difference';
import {
  BYTE_ORDER_MARK,
  lineEndOf,
  lineStarts,
  splitLines,
  withoutByteOrderMark,
} from '../../conllu/lines';
import type { PlacedSentence } from '../../conllu/sentence';
import { sentIdOf, textHashOf } from '../../decisions/fingerprint';
import { Grouping } from '../../decisions/grouping';
import type { Patch } from './transaction';

/** Finds patches in a document as it is now. Make a new one after each edit. */
export class Locator {
  private byText: Map<string, PlacedSentence> | undefined;

  constructor(private readonly document: ConlluDocument) {}

  /** The patch at its present line and in the file's present spelling, or undefined if it is stale. */
  find<Some extends Patch>(patch: Some): Some | undefined {
    const inPlace = this.at(patch.line, patch);
    if (inPlace) return inPlace;
    const moved = (this.byText ??= this.indexed()).get(plain(patch.before));
    return moved && this.at(moved.line, patch);
  }

  /** Whether every patch applies at its own line. */
  hasAll(patches: readonly Patch[]): boolean {
    return patches.every((patch) => this.at(patch.line, patch));
  }

  private at<Some extends Patch>(line: number, patch: Some): Some | undefined {
    const { blocks } = this.document;
    let index = indexAt(blocks, line);
    if (blocks[index]?.line === line && blocks[index].sentence.source === patch.before)
      return { ...patch, line };
    const wanted = plain(patch.before);
    if (wanted !== '' && blocks[index]?.line !== line) return undefined;
    let before = '';
    for (let length = 0; length < wanted.length && index < blocks.length; index++) {
      before += blocks[index].sentence.source;
      length += plain(blocks[index].sentence.source).length;
    }
    if (before === patch.before) return { ...patch, line };
    if (plain(before) !== wanted) return undefined;
    const mark = before.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
    const lines = splitLines(withoutByteOrderMark(patch.after));
    const after = patch.after === patch.before ? before : mark + lines.join(lineEndOf(before));
    return { ...patch, line, before, after };
  }

  /** Of sentences with one id and text, nothing tells which has moved where, and which was edited. */
  private indexed(): Map<string, PlacedSentence> {
    const nameOf = ({ sentence }: PlacedSentence): string =>
      textHashOf(sentence) + sentIdOf(sentence);
    const twins = new Grouping(nameOf, this.document.sentences);
    const single = this.document.sentences.filter((one) => twins.get(nameOf(one)).length === 1);
    return new Map(single.map((placed) => [plain(placed.sentence.source), placed]));
  }
}

/** An editor drops a file's byte order mark and may change its line ends, which makes no other sentence. */
export function plain(text: string): string {
  return withoutByteOrderMark(text).replace(/\r\n?/g, '\n');
}

/**
 * What takes patches back, each at the line that those above it have moved it to.
 * @param patches In the order of each file.
 */
export function inverted(patches: readonly Patch[]): Patch[] {
  const shifts = new Map<string, number>();
  return patches.map(({ uri, line, before, after }) => {
    const shift = shifts.get(uri) ?? 0;
    shifts.set(uri, shift + linesAdded({ before, after }));
    return { uri, line: line + shift, before: after, after: before };
  });
}

/** Whether some patches of one file, in its order, are exactly what a wider one does. */
export function amountTo(patches: readonly Patch[], { line, before, after }: Patch): boolean {
  const edits = shiftEdits(editsOf(patches), -line);
  return edits.every(({ start }) => start.line >= 0) && applyEdits(before, edits) === after;
}

export function editsOf(patches: readonly Patch[]): TextEdit[] {
  return patches.flatMap(({ line, before, after }) => shiftEdits(difference(before, after), line));
}

export function linesAdded({ before, after }: Pick<Patch, 'before' | 'after'>): number {
  return lineStarts(after).length - lineStarts(before).length;
}

/** The text of a copy with the same change to its rows. Its comments and line ends are its own. */
export function transplanted(
  { after }: Patch,
  { sentence: original }: PlacedSentence,
  { sentence: copy }: PlacedSentence,
): string {
  const firstRow = original.rows[0].line;
  const edits = difference(original.source, after).filter(({ start }) => start.line >= firstRow);
  return applyEdits(copy.source, shiftEdits(edits, copy.rows[0].line - firstRow));
}
