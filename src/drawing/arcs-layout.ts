import { isRival, tokenAround, type Diagram, type DiagramArc } from './diagram';
import {
  largest,
  type DrawnArc,
  type DrawnToken,
  type DrawnWord,
  type LayoutContext,
  type Shapes,
} from './geometry';
import { centredAt, measureArcLabel, measureForm, measureWord, type MeasuredText } from './labels';
import { routeArcs, type Route, type Routing } from './routing';
import { strokeWidth } from './strokes';

const MARGIN = 4;
const WORD_PADDING = 5;
const WORD_GAP = 2;
const FORM_HEIGHT = 24;
const NOTE_HEIGHT = 16;
const TOKEN_HEIGHT = 26;
const LEVEL_HEIGHT = 21;
const PORT_GAP = 7;
/** The length of line that stays visible on each side of a label. */
const LABEL_SHOULDER = 9;

/** The arcs on one side of the words. */
interface ArcBand extends Routing {
  readonly labels: ReadonlyMap<Route, MeasuredText>;
}

/** The least distance between the centres of two words. */
interface Spacing {
  readonly first: number;
  readonly last: number;
  readonly distance: number;
}

/**
 * Words in a line, as in papers. The tree is above them and alternatives are below, so that the
 * tree reads the same with and without them.
 */
export function layOutArcs(diagram: Diagram, context: LayoutContext): Shapes {
  const size = diagram.words.length;
  const above = routeSide(
    size,
    diagram.arcs.filter((arc) => !isRival(arc)),
    context,
  );
  const below = routeSide(size, diagram.arcs.filter(isRival), context);

  const texts = diagram.words.map((word) => ({
    form: measureWord(word, context),
    notes: word.notes.map((text) => measureForm(text, 'note', context)),
  }));
  const tokens = diagram.multiwordTokens.map((token) => ({
    ...token,
    text: measureForm(token.form, 'token', context),
  }));
  const widths = texts.map(
    ({ form, notes }, index) =>
      largest([
        form.width,
        ...notes.map(({ width }) => width),
        footprint(above, index),
        footprint(below, index),
      ]) +
      2 * WORD_PADDING,
  );
  for (const { first, last, text } of tokens) {
    const share = (text.width + 2 * WORD_PADDING) / (last - first + 1);
    for (let word = first; word <= last; word++)
      widths[word - 1] = Math.max(widths[word - 1], share);
  }
  const centres = spreadWords(widths, [...labelSpacings(above), ...labelSpacings(below)]);

  const top = MARGIN + sideHeight(above);
  const height = FORM_HEIGHT + NOTE_HEIGHT * largest(texts.map(({ notes }) => notes.length)) + 2;
  const bottom = top + height + (tokens.length > 0 ? TOKEN_HEIGHT : 0);
  const words = texts.map(({ form, notes }, index): DrawnWord => {
    const x = centres[index];
    return {
      word: index + 1,
      box: { x: x - widths[index] / 2, y: top, width: widths[index], height },
      form: centredAt(form, x, top + FORM_HEIGHT / 2),
      notes: notes.map((note, row) =>
        centredAt(note, x, top + FORM_HEIGHT + (row + 0.5) * NOTE_HEIGHT),
      ),
    };
  });

  return {
    width: largest(words.map(({ box }) => box.x + box.width)) + MARGIN,
    height: bottom + sideHeight(below) + MARGIN,
    words,
    tokens: tokens.map(({ first, last, text }) =>
      drawToken(text, words[first - 1], words[last - 1]),
    ),
    arcs: [
      ...drawSide(
        above,
        centres,
        (level) => top - level * LEVEL_HEIGHT,
        () => top,
      ),
      ...drawSide(
        below,
        centres,
        (level) => bottom + level * LEVEL_HEIGHT,
        (word) => (tokenAround(diagram, word) ? bottom : top + height),
      ),
    ],
  };
}

function routeSide(size: number, arcs: readonly DiagramArc[], context: LayoutContext): ArcBand {
  const routing = routeArcs(
    size,
    arcs.map((arc) => [arc]),
  );
  const labels = new Map(
    routing.routes.map((route) => [route, measureArcLabel(route.arcs[0], context)]),
  );
  return { ...routing, labels };
}

function sideHeight({ levels }: ArcBand): number {
  return levels === 0 ? 0 : (levels + 0.5) * LEVEL_HEIGHT;
}

/** How far from the word's centre a route meets it. */
function portOffset({ ports }: ArcBand, route: Route, word: number): number {
  const touching = ports[word - 1];
  return (touching.indexOf(route) - (touching.length - 1) / 2) * PORT_GAP;
}

/** The width that a word needs for the lines that meet it, and for the label of a line from ROOT. */
function footprint(side: ArcBand, index: number): number {
  return largest(
    side.ports[index].map((route) => {
      const label = route.head === 0 ? (side.labels.get(route)?.width ?? 0) : 0;
      return 2 * Math.abs(portOffset(side, route, index + 1)) + label;
    }),
  );
}

function labelSpacings(side: ArcBand): Spacing[] {
  return [...side.labels]
    .filter(([route]) => route.head !== 0)
    .map(([route, label]) => {
      const { first, last } = route;
      const lost = portOffset(side, route, first) - portOffset(side, route, last);
      return { first, last, distance: label.width + 2 * LABEL_SHOULDER + lost };
    });
}

/** Puts each word as far left as its neighbour and the labels that end at it allow. */
function spreadWords(widths: readonly number[], spacings: readonly Spacing[]): number[] {
  const endingAt: Spacing[][] = widths.map(() => []);
  for (const spacing of spacings) endingAt[spacing.last - 1].push(spacing);
  const centres: number[] = [];
  let edge = MARGIN;
  widths.forEach((width, index) => {
    const forLabels = endingAt[index].map(({ first, distance }) => centres[first - 1] + distance);
    centres.push(largest([edge + width / 2, ...forLabels]));
    edge = centres[index] + width / 2 + WORD_GAP;
  });
  return centres;
}

function drawSide(
  side: ArcBand,
  centres: readonly number[],
  levelY: (level: number) => number,
  footY: (word: number) => number,
): DrawnArc[] {
  const portX = (route: Route, word: number): number =>
    centres[word - 1] + portOffset(side, route, word);

  /** Where higher lines pass through a route's level on their way to a word under it. */
  const crossings = (route: Route): number[] =>
    side.ports
      .slice(route.first, route.last - 1)
      .flatMap((touching, index) =>
        touching
          .filter(({ level }) => level > route.level)
          .map((other) => portX(other, route.first + index + 1)),
      );

  return [...side.labels].map(([route, text]) => {
    const [arc] = route.arcs;
    const y = levelY(route.level);
    const x = portX(route, arc.word);
    const descent = [
      { x, y },
      { x, y: footY(arc.word) },
    ];
    const stroke = { arc, isBranch: false, strokeWidth: strokeWidth(arc) };
    if (arc.head === 0) return { ...stroke, points: descent, label: centredAt(text, x, y) };
    const headX = portX(route, arc.head);
    const stops = [Math.min(x, headX), ...crossings(route), Math.max(x, headX)];
    return {
      ...stroke,
      points: [{ x: headX, y: footY(arc.head) }, { x: headX, y }, ...descent],
      label: centredAt(text, clearestPlace(stops, text.width), y),
    };
  });
}

/** The middle of the widest stretch between two stops, or of the whole when the label fits none. */
function clearestPlace(stops: readonly number[], width: number): number {
  let [start, end] = [stops[0], stops[stops.length - 1]];
  let widest = width + LABEL_SHOULDER;
  for (let index = 1; index < stops.length; index++) {
    if (stops[index] - stops[index - 1] > widest) {
      [start, end] = [stops[index - 1], stops[index]];
      widest = end - start;
    }
  }
  return (start + end) / 2;
}

function drawToken(text: MeasuredText, first: DrawnWord, last: DrawnWord): DrawnToken {
  const left = first.box.x + WORD_PADDING;
  const right = last.box.x + last.box.width - WORD_PADDING;
  const y = first.box.y + first.box.height;
  return {
    bracket: [
      { x: left, y },
      { x: left, y: y + 5 },
      { x: right, y: y + 5 },
      { x: right, y },
    ],
    label: centredAt(text, (left + right) / 2, y + 15),
  };
}
