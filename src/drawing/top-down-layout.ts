import { enteringArcs, isRival, tokenAround, type Diagram, type DiagramArc } from './diagram';
import {
  largest,
  type Box,
  type DrawnArc,
  type DrawnWord,
  type Label,
  type LayoutContext,
  type Point,
  type Shapes,
} from './geometry';
import {
  centredAt,
  measureArcLabel,
  measureForm,
  measureWord,
  nameWord,
  type MeasuredText,
} from './labels';
import { strokeWidth } from './strokes';

const MARGIN = 4;
const PADDING = 3;
const WORD_GAP = 4;
/** Each word stands at least this much further along than the one before, so word order shows. */
const WORD_STEP = 14;
const ROOT_LINE = 14;
/** The gap between two levels grows with its longest line, which would otherwise lie flat. */
const LEVEL_GAP = { least: 24, most: 64, slope: 0.12 };

/** A word's lines of text, from the top. */
interface Stack {
  /** The arc that the word hangs from, whose label is above it. Rivals' labels are below. */
  readonly main: DiagramArc | undefined;
  readonly arcs: ReadonlyMap<DiagramArc, MeasuredText>;
  readonly form: MeasuredText;
  readonly notes: readonly MeasuredText[];
  readonly token: MeasuredText | undefined;
  readonly lines: readonly MeasuredText[];
  readonly width: number;
  readonly height: number;
}

/** Heads above their dependents, and words in their order from side to side. */
export function layOutTopDown(diagram: Diagram, context: LayoutContext): Shapes {
  const stacks = enteringArcs(diagram).map((arcs, index) =>
    measureStack(diagram, index + 1, arcs, context),
  );
  const boxes = placeStacks(stacks, depthsOf(stacks.map(({ main }) => main?.head ?? 0)));

  const labelsOf = stacks.map(({ lines }, index) => {
    const { x, y, width } = boxes[index];
    let bottom = y + PADDING;
    const labels = new Map(
      lines.map((text) => [
        text,
        centredAt(text, x + width / 2, (bottom += text.height) - text.height / 2),
      ]),
    );
    return (text: MeasuredText): Label => labels.get(text) as Label;
  });
  return {
    width: largest(boxes.map(({ x, width }) => x + width)) + MARGIN,
    height: largest(boxes.map(({ y, height }) => y + height)) + MARGIN,
    words: stacks.map(({ form, notes }, index): DrawnWord => ({
      word: index + 1,
      box: boxes[index],
      form: labelsOf[index](form),
      notes: notes.map(labelsOf[index]),
    })),
    tokens: stacks.flatMap(({ token }, index) =>
      token ? { label: labelsOf[index](token), bracket: [] } : [],
    ),
    arcs: stacks.flatMap(({ arcs }, index) =>
      [...arcs].map(([arc, text]): DrawnArc => ({
        arc,
        points: lineBetween(arc.head === 0 ? undefined : boxes[arc.head - 1], boxes[index]),
        isBranch: false,
        strokeWidth: strokeWidth(arc),
        label: labelsOf[index](text),
      })),
    ),
  };
}

function measureStack(
  diagram: Diagram,
  word: number,
  entering: readonly DiagramArc[],
  context: LayoutContext,
): Stack {
  const { words } = diagram;
  const main = entering.find((arc) => !isRival(arc)) ?? entering.at(0);
  const arcs = new Map(
    entering.map((arc) => {
      const namesHead = arc.head !== 0 && arc.head !== main?.head;
      const headName = namesHead
        ? nameWord(words, arc.head, (form) => form.length <= 12)
        : undefined;
      return [arc, measureArcLabel(arc, context, headName)];
    }),
  );
  const form = measureWord(words[word - 1], context);
  const notes = words[word - 1].notes.map((text) => measureForm(text, 'note', context));
  const within = tokenAround(diagram, word);
  const token = within && measureForm(`(${within.form})`, 'token', context);
  const labels = (isMain: boolean): MeasuredText[] =>
    [...arcs].flatMap(([arc, text]) => ((arc === main) === isMain ? text : []));
  const lines = [...labels(true), form, ...notes, ...(token ? [token] : []), ...labels(false)];
  const width = largest(lines.map((line) => line.width)) + 2 * PADDING;
  const height = lines.reduce((sum, line) => sum + line.height, 2 * PADDING);
  return { main, arcs, form, notes, token, lines, width, height };
}

/** From 0 under ROOT. A cycle is cut open where it is first met again. */
function depthsOf(heads: readonly number[]): number[] {
  const depths = new Map([[0, -1]]);
  return heads.map((_, index) => {
    const chain = new Set<number>();
    let word = index + 1;
    for (; !depths.has(word) && !chain.has(word); word = heads[word - 1]) chain.add(word);
    let depth = depths.get(word) ?? -1;
    for (const below of [...chain].reverse()) depths.set(below, ++depth);
    return depths.get(index + 1) ?? 0;
  });
}

function placeStacks(stacks: readonly Stack[], depths: readonly number[]): Box[] {
  const levels = Array.from({ length: largest(depths) + 1 }, () => ({
    end: MARGIN,
    height: 0,
    reach: 0,
    top: 0,
  }));
  let centre = -WORD_STEP;
  const centres = stacks.map(({ width, height }, index) => {
    const level = levels[depths[index]];
    centre = Math.max(centre + WORD_STEP, level.end + width / 2);
    level.end = centre + width / 2 + WORD_GAP;
    level.height = Math.max(level.height, height);
    return centre;
  });
  stacks.forEach(({ main }, index) => {
    const level = levels[depths[index]];
    if (main?.head)
      level.reach = Math.max(level.reach, Math.abs(centres[main.head - 1] - centres[index]));
  });
  let bottom = MARGIN;
  levels.forEach((level, depth) => {
    const gap = Math.min(LEVEL_GAP.most, LEVEL_GAP.least + LEVEL_GAP.slope * level.reach);
    level.top = Math.round(bottom + (depth === 0 ? ROOT_LINE : gap));
    bottom = level.top + level.height;
  });
  return stacks.map(({ width, height }, index) => ({
    x: centres[index] - width / 2,
    y: levels[depths[index]].top,
    width,
    height,
  }));
}

/** Down from the head where it stands higher. Any other line has to come up from below. */
function lineBetween(head: Box | undefined, word: Box): Point[] {
  const top = ({ x, y, width }: Box): Point => ({ x: x + width / 2, y });
  const foot = (box: Box): Point => ({ ...top(box), y: box.y + box.height });
  if (!head) return [{ ...top(word), y: word.y - ROOT_LINE }, top(word)];
  if (head.y < word.y) return [foot(head), top(word)];
  if (head.y > word.y) return [top(head), foot(word)];
  const y = word.y - ROOT_LINE;
  return [top(head), { ...top(head), y }, { ...top(word), y }, top(word)];
}
