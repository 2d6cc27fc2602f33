import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ShownOffer } from '../../src/protocol/review-messages';
import { reviewChannel } from '../channel';
import { buttonFor, useActions, type Action } from '../controls/actions';
import { Preview } from '../preview/preview';
import { counted, formatCount } from '../wording';

interface OfferPreviewProps {
  readonly offer: ShownOffer;
  readonly revision: number;
}

/** Every place that one decision would reach, and the rule that would mark the ticked ones. */
export function OfferPreview({ offer, revision }: OfferPreviewProps): JSX.Element {
  const { verdict, heading, title, members, unlisted, ticked, hasRule, rule } = offer;
  const [savesRule, setSavesRule] = useState(hasRule && members.length === 0);
  const isList = verdict === 'open';
  const decide: Action = {
    key: 'Enter',
    label:
      ticked === 0 && savesRule
        ? 'Save the rule'
        : `${verdict === 'keep' ? 'Keep' : 'Change'} ${counted(ticked, verdict === 'fix' ? 'sentence' : 'word')}`,
    isMain: true,
    isPending: savesRule && !rule,
    run:
      ticked > 0 || savesRule
        ? () => reviewChannel.perform({ type: 'decideOffer', revision, savesRule })
        : undefined,
  };
  const close: Action = {
    key: 'Escape',
    label: isList ? 'Back' : 'Cancel',
    run: () => reviewChannel.perform({ type: 'closeOffer' }),
  };
  const toggleRule = (): void => setSavesRule(!savesRule);
  const ruleKey = { key: 'R', label: '', run: hasRule ? toggleRule : undefined };
  useActions(isList ? [close] : [decide, close, ruleKey]);

  return (
    <main class="offer">
      <h1>
        {heading} <bdi class="muted">{title}</bdi>
      </h1>
      {isList && (
        <div class="actions">
          <span class="action hint">
            <kbd>Enter</kbd>Open in file
          </span>
          {buttonFor(close)}
        </div>
      )}
      {hasRule && (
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
        actions={isList ? undefined : [decide, close]}
        onOpen={isList ? ({ place }) => reviewChannel.perform({ type: 'open', place }) : undefined}
        detailsOf={({ caveat, result }) => (
          <>
            {caveat && <span class="detail muted">{caveat}</span>}
            {result !== title && <bdi class="detail muted">{result}</bdi>}
          </>
        )}
      >
        {unlisted > 0 && <p class="more muted">And {formatCount(unlisted)} more.</p>}
      </Preview>
    </main>
  );
}
