import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Repair, ShownArc, ShownWord } from '../../src/protocol/messages';
import { focusWords } from '../diagram/word-list';
import { announce, edit } from '../requests';
import { describeAttachment, Form, Proposal } from '../wording';

/** Asks before an arc that would break the tree is applied. */
export function RepairPreview({
  repair,
  words,
}: {
  repair: Repair;
  words: readonly ShownWord[];
}): JSX.Element {
  const [wanted, ...moved] = repair.arcs;
  const first = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => first.current?.focus(), [repair]);
  const close = (arcs?: readonly ShownArc[]): void => {
    if (arcs) edit(repair, { type: 'applyRepair', arcs });
    else announce({ type: 'dismissed' });
    focusWords();
  };
  return (
    <section class="repair" role="alertdialog" aria-label="Repair">
      <p>
        <Proposal words={words} arc={wanted} /> would{' '}
        {wanted.head === 0 ? 'make a second root' : 'close a cycle'}. To keep a tree, also:
      </p>
      <ul>
        {moved.map((arc) => (
          <li>
            <Proposal words={words} arc={arc} />{' '}
            <span class="muted">(now {describeAttachment(words, words[arc.word - 1])})</span>
          </li>
        ))}
      </ul>
      <div class="buttons">
        <button ref={first} class="apply main" onClick={() => close(repair.arcs)}>
          Apply with the repair
        </button>
        <button class="link" onClick={() => close([wanted])}>
          Move only <Form words={words} word={wanted.word} />
        </button>
        <button class="link" onClick={() => close()}>
          Cancel
        </button>
      </div>
    </section>
  );
}
