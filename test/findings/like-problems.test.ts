import { expect, it } from 'vitest';
import type { Finding } from '../../src/findings/finding';
import { LikeProblems } from '../../src/findings/like-problems';

function groupsOf(most: number, ...problems: [Finding['severity'], string, string][]) {
  const like = new LikeProblems(most);
  for (const [severity, code, message] of problems) like.add({ severity, code, message });
  return like.groups.map(({ count, message, members }) => [count, message, members.length]);
}

it('keeps what messages have in common, and blanks the words in which they differ', () => {
  expect(
    groupsOf(
      Infinity,
      ['error', 'a', '‘ran’ has 2 subjects: ‘we’, ‘o’clock’. Keep ‘one’.'],
      ['error', 'a', '‘dogs’’ has 3 subjects: ‘I’, ‘you’, ‘it’. Keep ‘one’.'],
    ),
  ).toEqual([[2, '‘…’ has … subjects: ‘…’. Keep ‘one’.', 2]]);
});

it('parts problems by their tags and codes, puts errors first, and counts those it does not keep', () => {
  expect(
    groupsOf(
      1,
      ['warning', 'a', '‘it’ is PRON.'],
      ['warning', 'a', '‘the’ is DET.'],
      ['warning', 'a', '‘the’ is DET.'],
      ['error', 'b', '‘the’ is DET.'],
    ),
  ).toEqual([
    [1, '‘the’ is DET.', 1],
    [2, '‘the’ is DET.', 1],
    [1, '‘it’ is PRON.', 1],
  ]);
});
