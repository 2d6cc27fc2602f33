import type { JSX } from 'preact';
import type { ShownComparison } from '../../src/protocol/messages';
import { counted } from '../wording';

/** More than there are universal relations, so only another scheme is ever cut short. */
const MOST_RELATIONS = 40;

/** Only relations that the sides disagree on, those most in dispute first. */
export function ConfusionTable({
  comparison: { confusion, otherName },
}: {
  comparison: ShownComparison;
}): JSX.Element {
  const disputed = confusion.filter(({ mine, theirs }) => mine !== theirs);
  if (disputed.length === 0)
    return <p class="muted">Every word has the same universal relation on both sides.</p>;
  const relations = [...new Set(disputed.flatMap(({ mine, theirs }) => [mine, theirs]))].slice(
    0,
    MOST_RELATIONS,
  );
  const counts = new Map(confusion.map(({ mine, theirs, count }) => [`${mine}\t${theirs}`, count]));
  const cell = (mine: string, theirs: string): JSX.Element => {
    const count = counts.get(`${mine}\t${theirs}`);
    if (!count) return <td />;
    const title = `${counted(count, 'word')}: ${mine} here, ${theirs} in ${otherName}`;
    return (
      <td
        class={mine === theirs ? 'muted' : 'disputed'}
        title={title}
        style={{ '--share': count / disputed[0].count }}
      >
        {count}
      </td>
    );
  };
  return (
    <div class="confusion" tabIndex={0} role="group" aria-label="Confusion table">
      <table>
        <caption class="muted">
          Words by their relation here (rows) and in <bdi>{otherName}</bdi> (columns)
        </caption>
        <thead>
          <tr>
            <td />
            {relations.map((theirs) => (
              <th scope="col">
                <span>{theirs}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {relations.map((mine) => (
            <tr>
              <th scope="row">{mine}</th>
              {relations.map((theirs) => cell(mine, theirs))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
