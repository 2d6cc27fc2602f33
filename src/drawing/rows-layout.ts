import { enteringArcs, isRival, type Diagram, type DiagramArc } from './diagram';
import {
  largest,
  type DrawnArc,
  type DrawnToken,
  type DrawnWord,
  type LayoutContext,
  type Point,
  type Shapes,
} from './geometry';
import {
  centredAt,
  measureArcLabel,
  measureForm,
  measureRuns,
  measureWord,
  nameWord,
  startingAt,
  type MeasuredText,
} from './labels';
import { bundleSiblings, routeArcs, type Route, type Routing } from './routing';
import { strokeWidth } from './strokes';
import { FONT_SIZES } from './text';

const MARGIN = 4;
const COLUMN_GAP = 10;
const ROW_PADDING = 3;
const LINE_HEIGHT = 19;
const TOKEN_HEIGHT = 20;
const NODE_PADDING = 3.5;
const PORT_GAP = 6;
/** The innermost line stands this far from the words, which leaves room for an arrowhead. */
const ARROW_LENGTH = 18;
const WIDEST_LANE = 12;
const NARROWEST_LANE = 5;

interface MeasuredRow {
  readonly number: MeasuredText;
  readonly form: MeasuredText;
  readonly notes: readonly MeasuredText[];
  /** One for each arc that enters the word. */
  readonly labels: readonly MeasuredText[];
  readonly labelsWidth: number;
  /** How far below the row's middle each route meets it. */
  readonly ports: ReadonlyMap<Route, number>;
}

/** The left edge of each part of a row. */
interface Columns {
  readonly lane: (level: number) => number;
  readonly node: number;
  readonly nodeWidth: number;
  readonly form: number;
  readonly notes: readonly number[];
  readonly labels: number;
  readonly end: number;
}

/**
 * One word a row, as in the file: lines, then the word's number, form and notes, then a label for
 * each arc that enters it.
 */
export function layOutRows(diagram: Diagram, context: LayoutContext): Shapes {
  const entering = enteringArcs(diagram);
  // Two arcs that differ only in their relation need only one line.
  const lined = entering.flatMap((arcs) =>
    arcs.filter((arc) => arcs.find(({ head }) => head === arc.head) === arc),
  );
  const routing = routeArcs(diagram.words.length, bundleSiblings(lined));

  const rows = entering.map((arcs, index) => ({
    ...measureRow(diagram, index + 1, arcs, context),
    ports: portOffsets(routing, index + 1),
  }));
  const tokens = diagram.multiwordTokens.map((token) => ({
    ...token,
    text: measureForm(token.form, 'token', context),
  }));
  const columns = placeColumns(
    rows,
    tokens.map(({ text }) => text),
    routing.levels,
    context.width,
  );

  let bottom = MARGIN;
  const words = rows.map((row, index) => {
    const startsToken = tokens.some(({ first }) => first === index + 1);
    const word = drawWord(index + 1, row, columns, bottom + (startsToken ? TOKEN_HEIGHT : 0));
    bottom = word.box.y + word.box.height;
    return word;
  });

  const routes = new Map(routing.routes.flatMap((route) => route.arcs.map((arc) => [arc, route])));
  const portY = (route: Route, word: number): number =>
    middleOf(words[word - 1]) + (rows[word - 1].ports.get(route) ?? 0);
  const line = ({ word, head }: DiagramArc, route: Route): Point[] => {
    const x = columns.lane(route.level);
    const arrow = [x, columns.node].map((x) => ({ x, y: portY(route, word) }));
    return head === 0
      ? arrow
      : [...[columns.node, x].map((x) => ({ x, y: portY(route, head) })), ...arrow];
  };
  const arcs = entering.flatMap((rivals, index) =>
    rivals.map((arc, rank): DrawnArc => {
      const route = routes.get(arc);
      const middle = middleOf(words[index]) + (rank - (rivals.length - 1) / 2) * LINE_HEIGHT;
      return {
        arc,
        points: route ? line(arc, route) : [],
        isBranch: route !== undefined && route.first < arc.word && arc.word < route.last,
        strokeWidth: strokeWidth(arc),
        label: startingAt(rows[index].labels[rank], columns.labels, middle),
      };
    }),
  );

  return {
    width: columns.end + MARGIN,
    height: bottom + MARGIN,
    words,
    tokens: tokens.map(({ first, last, text }) =>
      drawToken(text, words[first - 1], words[last - 1]),
    ),
    arcs,
  };
}

function measureRow(
  { words }: Diagram,
  word: number,
  arcs: readonly DiagramArc[],
  context: LayoutContext,
): Omit<MeasuredRow, 'ports'> {
  const { id = String(word), notes } = words[word - 1];
  const fitsLabel = (head: string): boolean =>
    context.measure(head, FONT_SIZES.detail) <= context.maxFormWidth / 2;
  const labels = arcs.map((arc) => {
    const namesHead = arc.head !== 0 && (isRival(arc) || arcs.length > 1);
    return measureArcLabel(
      arc,
      context,
      namesHead ? nameWord(words, arc.head, fitsLabel) : undefined,
    );
  });
  const roomAfter = ({ role }: DiagramArc): number =>
    role === 'alternative' ? context.roomAfterAlternative : 0;
  return {
    number: measureRuns([{ text: id, style: 'note' }], context),
    form: measureWord(words[word - 1], context),
    notes: notes.map((text) => measureForm(text, 'note', context)),
    labels,
    labelsWidth: largest(labels.map(({ width }, index) => width + roomAfter(arcs[index]))),
  };
}

/** Arrows point at the middle where that takes no extra height: even rows are easier to read. */
function portOffsets({ ports }: Routing, word: number): Map<Route, number> {
  const touching = ports[word - 1];
  const arrows = touching.flatMap(({ head }, index) => (head === word ? [] : [index]));
  const centre = (touching.length - 1) / 2;
  const arrowCentre = arrows.length > 0 ? (arrows[0] + arrows[arrows.length - 1]) / 2 : centre;
  const slack = Math.max(0, (LINE_HEIGHT / 2 - NODE_PADDING) / PORT_GAP - centre);
  const middle = Math.max(centre - slack, Math.min(centre + slack, arrowCentre));
  return new Map(touching.map((route, index) => [route, (index - middle) * PORT_GAP]));
}

/** The text takes the room it needs, and the lanes share what is left. */
function placeColumns(
  rows: readonly MeasuredRow[],
  tokens: readonly MeasuredText[],
  levels: number,
  width: number,
): Columns {
  const widest = (texts: readonly MeasuredText[]): number =>
    Math.ceil(largest(texts.map((text) => text.width)));
  const nodeWidth = Math.max(
    LINE_HEIGHT,
    widest(rows.map(({ number }) => number)) + 2 * NODE_PADDING,
  );
  const noteCount = largest(rows.map(({ notes }) => notes.length));
  const widths = [
    nodeWidth,
    widest([...rows.map(({ form }) => form), ...tokens]),
    ...Array.from({ length: noteCount }, (_, index) =>
      widest(rows.flatMap(({ notes }) => notes.at(index) ?? [])),
    ),
  ];
  const offsets = [0];
  widths.forEach((columnWidth, index) => offsets.push(offsets[index] + columnWidth + COLUMN_GAP));
  const labels = offsets[widths.length];
  const end = labels + Math.ceil(largest(rows.map(({ labelsWidth }) => labelsWidth))) + MARGIN;

  const outerLanes = Math.max(0, levels - 1);
  const spare = width - end - ARROW_LENGTH - 2 * MARGIN;
  const laneWidth = Math.max(
    NARROWEST_LANE,
    Math.min(WIDEST_LANE, Math.floor(spare / Math.max(1, outerLanes))),
  );
  const node = MARGIN + ARROW_LENGTH + outerLanes * laneWidth;
  return {
    // Half a pixel puts a thin line on one column of pixels rather than across two.
    lane: (level) => node - ARROW_LENGTH - (level - 1) * laneWidth + 0.5,
    node,
    nodeWidth,
    form: node + offsets[1],
    notes: offsets.slice(2, -1).map((offset) => node + offset),
    labels: node + labels,
    end: node + end,
  };
}

function drawWord(word: number, row: MeasuredRow, columns: Columns, y: number): DrawnWord {
  const portReach = largest([...row.ports.values()].map(Math.abs));
  const nodeHeight = Math.max(LINE_HEIGHT, Math.round(2 * (portReach + NODE_PADDING)));
  const height = Math.max(nodeHeight, row.labels.length * LINE_HEIGHT) + 2 * ROW_PADDING;
  const middle = y + height / 2;
  const x = columns.node - ROW_PADDING;
  return {
    word,
    box: { x, y, width: columns.end - x, height },
    form: startingAt(row.form, columns.form, middle),
    notes: row.notes.map((note, index) => startingAt(note, columns.notes[index], middle)),
    node: {
      box: {
        x: columns.node,
        y: middle - nodeHeight / 2,
        width: columns.nodeWidth,
        height: nodeHeight,
      },
      number: centredAt(row.number, columns.node + columns.nodeWidth / 2, middle),
    },
  };
}

function drawToken(text: MeasuredText, first: DrawnWord, last: DrawnWord): DrawnToken {
  const top = first.box.y - TOKEN_HEIGHT / 2 + 1;
  const bottom = middleOf(last) + LINE_HEIGHT / 2;
  const x = first.form.x - COLUMN_GAP / 2 - 0.5;
  return {
    label: startingAt(text, first.form.x, top),
    bracket: [
      { x: x + 3, y: top },
      { x, y: top },
      { x, y: bottom },
      { x: x + 3, y: bottom },
    ],
  };
}

function middleOf({ box }: DrawnWord): number {
  return box.y + box.height / 2;
}
