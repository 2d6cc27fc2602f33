import { expect, it } from 'vitest';
import { table } from '../../src/cli/output';

it('aligns a table with a row for each word of a large corpus', () => {
  const rows = Array.from({ length: 500_000 }, (_, index) => ['a', String(index)]);
  expect(table([['form', 'n'], ...rows]).split('\n', 2)).toEqual(['form       n', 'a          0']);
});
