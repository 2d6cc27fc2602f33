import { useLayoutEffect, useState } from 'preact/hooks';

/** Less is a click with an unsteady hand. */
const LEAST_DRAG = 6;
const SCROLL_EDGE = 24;

export interface Drag {
  readonly word: number;
  /** The word under the pointer, or 0 for the place that stands for ROOT. */
  readonly head: number | null;
}

interface Press {
  readonly word: number;
  readonly x: number;
  readonly y: number;
}

/** Follows a word that is dragged onto an element with `data-word`. VS Code takes native drags for itself. */
export function useDrag(
  onDrop: (word: number, head: number) => void,
): [Drag | null, (word: number, event: PointerEvent) => void] {
  const [press, setPress] = useState<Press | null>(null);
  const [drag, setDrag] = useState<Drag | null>(null);

  useLayoutEffect(() => {
    if (!press) return undefined;
    const { word } = press;
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const headAt = ({ clientX, clientY }: PointerEvent): number | null => {
      const under = document
        .elementFromPoint(clientX, clientY)
        ?.closest<HTMLElement>('[data-word]');
      return under && under.dataset.word !== String(word) ? Number(under.dataset.word) : null;
    };
    const isDragged = ({ clientX, clientY }: PointerEvent): boolean =>
      Math.hypot(clientX - press.x, clientY - press.y) >= LEAST_DRAG;
    const end = (): void => {
      setPress(null);
      setDrag(null);
    };
    const move = (event: PointerEvent): void => {
      if (!isDragged(event)) return;
      const head = headAt(event);
      setDrag((old) => (old?.head === head ? old : { word, head }));
      if (head !== 0) scrollTowards(event);
    };
    const drop = (event: PointerEvent): void => {
      const head = isDragged(event) ? headAt(event) : null;
      end();
      if (head !== null) onDrop(word, head);
    };
    window.addEventListener('pointermove', move, options);
    window.addEventListener('pointerup', drop, options);
    window.addEventListener('pointercancel', end, options);
    window.addEventListener('keydown', ({ key }) => key === 'Escape' && end(), options);
    return () => listening.abort();
  }, [press]);

  return [
    drag,
    (word, { button, clientX, clientY }) =>
      button === 0 && setPress({ word, x: clientX, y: clientY }),
  ];
}

/** Brings more of a long sentence into view when the pointer is at the pane's edge. */
function scrollTowards({ clientX, clientY }: PointerEvent): void {
  const pane = document.querySelector('.diagram-pane');
  if (!pane) return;
  const { left, right, top, bottom } = pane.getBoundingClientRect();
  const beyond = (at: number, start: number, end: number): number =>
    Math.min(0, at - start - SCROLL_EDGE) + Math.max(0, at - end + SCROLL_EDGE);
  pane.scrollBy(beyond(clientX, left, right), beyond(clientY, top, bottom));
}
