import { LRUCache } from 'lru-cache';
import type { Position } from '../../../conllu/edits';
import type { PlacedSentence } from '../../../conllu/sentence';
import type { TreebankFile } from '../../state/treebank';
import { blocksWithin, type Lines } from '../../state/view';
import { violationsOn } from '../../violations';
import type { Workspace } from '../../workspace';
import { layOutColumns, type LayoutOptions, type Styled } from './column-layout';
import { headHints } from './heads';

/** Lines just off the screen are drawn too, so that a short scroll finds them aligned. */
const MARGIN_LINES = 40;
/** Those of a few tall editors. A layout is far larger than its text, so scrolling must not keep them all. */
const MOST_KEPT_PARTS = 8000;

export interface AlignOptions extends Pick<LayoutOptions, 'shortens' | 'widthBeforeHead'> {
  readonly showsHints: boolean;
}

/** It stays the same object for as long as it is to be drawn the same. */
export interface AlignedSentence {
  readonly firstLine: number;
  readonly parts: readonly Styled[];
}

/** Lines up the columns that are in view, under fixed preferences. */
export class Alignment {
  /** Each with the lines, cursors and marks that it allowed for. */
  private readonly layouts = new LRUCache<PlacedSentence, AlignedSentence & { key: string }>({
    maxSize: MOST_KEPT_PARTS,
    sizeCalculation: ({ parts }) => parts.length + 1,
  });

  constructor(
    private readonly workspace: Workspace,
    private readonly preferences: AlignOptions,
  ) {}

  inView(
    file: TreebankFile,
    visible: readonly Lines[],
    cursors: readonly Position[],
  ): AlignedSentence[] {
    const lines: Lines = [
      (visible[0]?.[0] ?? 0) - 2 * MARGIN_LINES,
      (visible.at(-1)?.[1] ?? 0) + 2 * MARGIN_LINES,
    ];
    // A squiggle in the hidden end of a cell could not be seen.
    const marked = violationsOn(this.workspace.validation.latest(file), lines).flatMap(
      ({ line, span, severity }) =>
        span && severity === 'error' ? { line, character: span.start } : [],
    );
    const exposed = [...cursors, ...marked];
    return blocksWithin(file, visible, MARGIN_LINES).map((placed) =>
      this.layoutOf(placed, lines, exposed),
    );
  }

  /** @param exposed Places whose cells are shown whole. */
  private layoutOf(
    placed: PlacedSentence,
    [first, last]: Lines,
    exposed: readonly Position[],
  ): AlignedSentence {
    const { sentence, line: firstLine } = placed;
    const from = Math.max(first - firstLine, 0);
    const to = Math.min(last - firstLine, sentence.lineCount);
    const inside = exposed.filter(
      ({ line }) => line >= firstLine && line <= firstLine + sentence.lineCount,
    );
    const key = [from, to, ...inside.map(({ line, character }) => `${line}:${character}`)].join();
    const known = this.layouts.get(placed);
    if (known?.key === key) return known;

    const shown = this.preferences.showsHints ? headHints(sentence) : [];
    const hints = new Map(shown.map((hint) => [hint.line, hint]));
    const parts = layOutColumns(sentence, {
      ...this.preferences,
      hintAfter: ({ line }, column) =>
        hints.get(line)?.column === column ? hints.get(line)?.text : undefined,
      staysWhole: (row, { start, end }) =>
        inside.some(
          ({ line, character }) =>
            line === firstLine + row.line && start <= character && character <= end,
        ),
    }).filter(({ line }) => line >= from && line <= to);
    const aligned = { key, firstLine, parts };
    this.layouts.set(placed, aligned);
    return aligned;
  }
}
