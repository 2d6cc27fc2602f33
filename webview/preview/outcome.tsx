import type { ComponentChildren, JSX } from 'preact';
import type { ShownOutcome } from '../../src/protocol/preview';
import { buttonFor } from '../controls/actions';
import { perform, useHistoryKeys } from '../controls/history-keys';
import { counted } from '../wording';

/** What came of the last action, and what can follow from it. */
export function Outcome(props: {
  outcome: ShownOutcome;
  children?: ComponentChildren;
}): JSX.Element {
  const { notice, canUndo, unsavedFiles } = props.outcome;
  const label = `Save ${counted(unsavedFiles.length, 'file')}`;
  useHistoryKeys();
  return (
    <footer class={notice?.isWarning ? 'outcome warning' : 'outcome'}>
      <p role="status">{notice?.text}</p>
      {props.children}
      <span class="spacer" />
      {canUndo && buttonFor({ key: 'Ctrl+Z', label: 'Undo', run: () => perform('undo') })}
      {unsavedFiles.length > 0 && (
        <>
          {buttonFor({ key: 'Ctrl+S', label, run: () => perform('save') })}
          <bdi class="muted">{unsavedFiles.join(', ')}</bdi>
        </>
      )}
    </footer>
  );
}
