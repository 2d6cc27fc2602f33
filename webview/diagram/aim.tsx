import type { JSX } from 'preact';
import type { Drawing, DrawnWord, Point } from '../../src/drawing/geometry';
import { arcPaths } from '../../src/drawing/strokes';
import type { Arc } from '../../src/trees/tree';

const REACH = 16;

/** An arc laid over a drawing, with a frame around its head. It moves nothing, so a head can still be aimed at. */
export function Aim({
  drawing,
  zoom,
  arc,
}: {
  drawing: Drawing;
  zoom: number;
  arc: Arc;
}): JSX.Element | null {
  const { width, height, words } = drawing;
  const word = words.at(arc.word - 1);
  const head = arc.head === 0 ? undefined : words.at(arc.head - 1);
  if (!word) return null;
  const [tip, elbow] = leadOut(drawing, word);
  const points = [...(head ? leadOut(drawing, head) : []), elbow, tip];
  const { line, arrowhead } = arcPaths({ points, isBranch: false, strokeWidth: 2 });
  return (
    <svg
      class="picture aim"
      width={width * zoom}
      height={height * zoom}
      viewBox={`0 0 ${width} ${height}`}
      aria-hidden="true"
    >
      {head && <rect {...head.box} rx={4} />}
      <path class="line" d={line} />
      <path d={arrowhead} />
    </svg>
  );
}

/** Where a line meets a word, and a point a little way out. */
function leadOut({ direction }: Drawing, { box, node }: DrawnWord): [Point, Point] {
  if (!node) {
    const x = box.x + box.width / 2;
    return [
      { x, y: box.y },
      { x, y: box.y - REACH },
    ];
  }
  const y = box.y + box.height / 2;
  const [x, outwards] =
    direction === 'rtl' ? [node.box.x + node.box.width, REACH] : [node.box.x, -REACH];
  return [
    { x, y },
    { x: x + outwards, y },
  ];
}
