import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ShownFamily } from '../../src/protocol/review-messages';
import { reviewChannel } from '../channel';
import { useActions, type Action } from '../controls/actions';
import { Preview } from '../preview/preview';
import { counted } from '../wording';

interface FamilyPreviewProps {
  readonly family: ShownFamily;
  readonly revision: number;
}

/** Every word that one decision would reach, and the rule that would mark the ticked ones. */
export function FamilyPreview({ family, revision }: FamilyPreviewProps): JSX.Element {
  const { verdict, title, members, rule } = family;
  const [savesRule, setSavesRule] = useState(members.length === 0);
  const ticked = members.filter(({ isTicked }) => isTicked).length;
  const actions: Action[] = [
    {
      key: 'Enter',
      label:
        ticked === 0 && savesRule
          ? 'Save the rule'
          : `${verdict === 'keep' ? 'Keep' : 'Change'} ${counted(ticked, 'word')}`,
      isMain: true,
      isPending: savesRule && !rule,
      run:
        ticked > 0 || savesRule
          ? () => reviewChannel.perform({ type: 'decideFamily', revision, savesRule })
          : undefined,
    },
    { key: 'Escape', label: 'Cancel', run: () => reviewChannel.perform({ type: 'closeFamily' }) },
  ];
  const toggleRule = (): void => setSavesRule(!savesRule);
  useActions([
    ...actions,
    { key: 'R', label: '', run: verdict === 'apply' ? toggleRule : undefined },
  ]);

  return (
    <main class="family">
      <h1>
        {members.length > 0 ? counted(members.length, 'more word') : 'No other word'} like it{' '}
        <bdi class="muted">{title}</bdi>
      </h1>
      {verdict === 'apply' && (
        <label class="rule">
          <input type="checkbox" tabIndex={-1} checked={savesRule} onChange={toggleRule} />
          <kbd aria-hidden="true">R</kbd>
          <span>
            Also save as a project rule, so that the error cannot return
            {rule &&
              rule.othersMarked > 0 &&
              `. It marks ${counted(rule.othersMarked, 'other word')} too`}
            <code>{rule?.pattern ?? '…'}</code>
          </span>
        </label>
      )}
      <Preview
        fillsPage
        rows={members}
        actions={actions}
        detailsOf={({ isDoubted, result }) => (
          <>
            {!isDoubted && <span class="detail muted">not doubted</span>}
            {result !== title && <bdi class="detail muted">{result}</bdi>}
          </>
        )}
      />
    </main>
  );
}
