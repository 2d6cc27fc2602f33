import type { Diagram, DiagramArc } from './diagram';
import {
  largest,
  type DrawnArc,
  type DrawnToken,
  type DrawnWord,
  type LayoutContext,
  type Point,
  type Shapes,
} from './geometry';
import { measureArcLabel, measureForm, measureRuns, startingAt } from './labels';
import { routeArcs, type Route, type Routing } from './routing';
import { strokeWidth } from './strokes';

const MARGIN = 4;
const COLUMN_GAP = 10;
const ROW_PADDING = 3;
const LINE_HEIGHT = 19;
const TOKEN_HEIGHT = 20;
const PORT_GAP = 6.5;
/** The innermost line stands this far from the words, which leaves room for an arrowhead. */
const ARROW_LENGTH = 16;
const LANE_WIDTH = 11;
/** A deep tree's lanes close up, as far as the narrowest width, to keep within this gutter. */
const GUTTER_WIDTH = 110;
const NARROWEST_LANE = 6;

/**
 * One word a row, as in the file: lines, then the word's number, form and notes, then a label for
 * each arc that enters it.
 */
export function layOutRows(diagram: Diagram, context: LayoutContext): Shapes {
  const entering: DiagramArc[][] = diagram.words.map(() => []);
  for (const arc of diagram.arcs) entering[arc.word - 1].push(arc);
  // Two arcs that differ only in their relation need only one line.
  const lined = entering.flatMap((arcs) =>
    arcs.filter((arc) => arcs.find(({ head }) => head === arc.head) === arc),
  );
  const routing = routeArcs(diagram.words.length, bundleSiblings(lined));

  const rows = diagram.words.map(({ form, notes }, index) => ({
    number: measureRuns([{ text: String(index + 1), style: 'note' }], context),
    form: measureForm({ text: form, style: 'form' }, context),
    notes: notes.map((text) => measureForm({ text, style: 'note' }, context)),
    labels: entering[index].map((arc, _, rivals) => {
      const isAmbiguous = arc.role === 'alternative' || rivals.length > 1;
      const namesHead = arc.head !== 0 && isAmbiguous;
      return measureArcLabel(
        arc,
        context,
        namesHead ? diagram.words[arc.head - 1].form : undefined,
      );
    }),
    ports: portOffsets(routing, index + 1),
  }));
  const tokens = diagram.multiwordTokens.map((token) => ({
    ...token,
    text: measureForm({ text: token.form, style: 'token' }, context),
  }));

  const lane = Math.max(NARROWEST_LANE, Math.min(LANE_WIDTH, GUTTER_WIDTH / routing.levels));
  const gutter = MARGIN + (routing.levels === 0 ? 0 : ARROW_LENGTH + (routing.levels - 1) * lane);
  const numberEnd = gutter + MARGIN + largest(rows.map(({ number }) => number.width));
  const formX = numberEnd + COLUMN_GAP;
  const formWidth = largest([
    ...rows.map(({ form }) => form.width),
    ...tokens.map(({ text }) => text.width),
  ]);
  const columnX = [formX + formWidth + COLUMN_GAP];
  for (let column = 0; rows.some(({ notes }) => column < notes.length); column++) {
    const noteWidth = largest(rows.map(({ notes }) => notes.at(column)?.width ?? 0));
    columnX.push(columnX[column] + noteWidth + COLUMN_GAP);
  }
  const labelX = columnX[columnX.length - 1];
  const width =
    labelX + largest(rows.flatMap(({ labels }) => labels.map((l) => l.width))) + 2 * MARGIN;

  let y = MARGIN;
  const words = rows.map(({ number, form, notes, labels, ports }, index): DrawnWord => {
    if (tokens.some(({ first }) => first === index + 1)) y += TOKEN_HEIGHT;
    const portSpread = 2 * largest([...ports.values()].map(Math.abs));
    const height =
      Math.max(Math.max(1, labels.length) * LINE_HEIGHT, portSpread + 2) + 2 * ROW_PADDING;
    const box = { x: gutter + 1, y, width: width - gutter - 2, height };
    const middle = y + height / 2;
    y += height;
    return {
      word: index + 1,
      box,
      form: startingAt(form, formX, middle),
      notes: [
        { ...startingAt(number, numberEnd - number.width, middle), align: 'right' },
        ...notes.map((note, column) => startingAt(note, columnX[column], middle)),
      ],
    };
  });

  const middleOf = (word: number): number => words[word - 1].box.y + words[word - 1].box.height / 2;
  const routeOf = new Map(routing.routes.flatMap((route) => route.arcs.map((arc) => [arc, route])));
  const line = (arc: DiagramArc, route: Route): Point[] => {
    const portY = (word: number): number => middleOf(word) + (rows[word - 1].ports.get(route) ?? 0);
    const x = gutter - ARROW_LENGTH - (route.level - 1) * lane;
    const arrow = [
      { x, y: portY(arc.word) },
      { x: gutter, y: portY(arc.word) },
    ];
    if (arc.head === 0) return arrow;
    return [{ x: gutter - 1, y: portY(arc.head) }, { x, y: portY(arc.head) }, ...arrow];
  };

  return {
    width,
    height: y + MARGIN,
    words,
    tokens: tokens.map(({ first, last, text }): DrawnToken => {
      const top = words[first - 1].box.y - TOKEN_HEIGHT / 2 + 1;
      const bottom = middleOf(last) + LINE_HEIGHT / 2;
      const x = formX - COLUMN_GAP / 2 - 1;
      return {
        label: startingAt(text, formX, top),
        bracket: [
          { x: x + 3, y: top },
          { x, y: top },
          { x, y: bottom },
          { x: x + 3, y: bottom },
        ],
      };
    }),
    arcs: entering.flatMap((arcs, index) =>
      arcs.map((arc, rank): DrawnArc => {
        const route = routeOf.get(arc);
        const middle = middleOf(arc.word) + (rank - (arcs.length - 1) / 2) * LINE_HEIGHT;
        return {
          arc,
          points: route ? line(arc, route) : [],
          strokeWidth: strokeWidth(arc),
          label: startingAt(rows[index].labels[rank], labelX, middle),
        };
      }),
    ),
  };
}

/** Neighbouring dependents on one side of a head share a trunk when their lines look the same. */
function bundleSiblings(arcsInWordOrder: readonly DiagramArc[]): DiagramArc[][] {
  const bundles: DiagramArc[][] = [];
  const latest = new Map<number, DiagramArc[]>();
  for (const arc of arcsInWordOrder) {
    const bundle = latest.get(arc.head);
    if (bundle && canShareTrunk(bundle[0], arc)) {
      bundle.push(arc);
    } else {
      bundles.push([arc]);
      latest.set(arc.head, bundles[bundles.length - 1]);
    }
  }
  return bundles;
}

function canShareTrunk(a: DiagramArc, b: DiagramArc): boolean {
  const onSameSide = a.word < a.head === b.word < b.head;
  // Dashed lines laid over each other would fill each other's gaps.
  const isSolid = a.role !== 'alternative';
  return (
    a.head !== 0 && onSameSide && isSolid && a.role === b.role && strokeWidth(a) === strokeWidth(b)
  );
}

/** How far below the row's middle each route meets it. The arrows are what is centred. */
function portOffsets({ ports }: Routing, word: number): Map<Route, number> {
  const touching = ports[word - 1];
  const arrows = touching.flatMap(({ head }, index) => (head === word ? [] : [index]));
  const [first, last] =
    arrows.length > 0 ? [arrows[0], arrows[arrows.length - 1]] : [0, touching.length - 1];
  return new Map(touching.map((route, index) => [route, (index - (first + last) / 2) * PORT_GAP]));
}
