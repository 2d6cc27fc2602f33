import { expect, it } from 'vitest';
import findings from '../released/rules/findings.json';
import { contributions, fieldsOf, optionsOf } from '../released/surface';
import released from '../released/surface.json';
import { run } from '../support/cli';

// surface.json lists the options, fields and settings that the manual of version 0.1.0 showed.

const missing = (names: string[], present: string[]) =>
  names.filter((name) => !present.includes(name));

it.each(Object.entries(released.options))('%s keeps its options', async (command, options) => {
  expect(missing(options, await optionsOf(command))).toEqual([]);
});

it.each(Object.entries(released.fields))('%s keeps its fields', async (call, fields) => {
  expect(missing(fields, await fieldsOf(call))).toEqual([]);
});

it.each(Object.entries(released.contributions))('the extension keeps its %s', (kind, names) => {
  expect(missing(names, contributions()[kind])).toEqual([]);
});

it('finds the same with project rules of version 1', async () => {
  const args = ['check', 'harbour.conllu', '--only', 'rules', '--format', 'json'];
  const { status, stdout } = await run(args, { cwd: 'test/released/rules' });
  expect([status, JSON.parse(stdout)]).toMatchObject([1, findings]);
});
