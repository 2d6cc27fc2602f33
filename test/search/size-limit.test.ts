import { expect, it } from 'vitest';
import { RequestReader } from '../../src/search/parse';
import { checkSize } from '../../src/search/size-limit';

const many = (count: number, write: (index: number) => string, separator = '\n') =>
  Array.from({ length: count }, (_, index) => write(index)).join(separator);
const clauses = (count: number, separator?: string) =>
  many(count, (index) => `X.lemma <> /%${index}/`, separator);
const rules = (count: number, body: string) =>
  `version 1\n${many(count, (index) => `rule r${index} { pattern { ${body} } }`)}`;
const reader = new RequestReader();
const ANY = reader.request('pattern { X [] }');

it.each([
  ['lines', () => reader.request(`pattern { X []\n${clauses(20_000)} }`)],
  ['one line', () => reader.request(`pattern { X []; ${clauses(1000, ';')} }`)],
  ['filters', () => reader.request(`pattern { X [] } ${many(20_000, () => 'with { X [] }', '')}`)],
  ['one node', () => reader.request(`pattern { X [${many(20_000, () => 'upos', ',')}] }`)],
  [
    'commands',
    () =>
      reader.commands(
        many(20_000, () => 'X.upos = X'),
        ANY,
      ),
  ],
  ['a rule', () => reader.rules(rules(1, clauses(20_000)))],
  ['many rules', () => reader.rules(rules(20_000, 'X []'))],
])('refuses thousands of clauses in %s', (_, read) => expect(read).toThrow(/over 10?,000 clauses/));

it.each([
  ['a thousand clauses', `pattern {\n${clauses(1000, '; % a, b\n\n')}\n}`],
  ['a thousand in each rule', rules(3, clauses(1000))],
  ['a word list', `list words { "}", ${many(5000, String, ',\n')} }`],
  ['a lexicon', `#BEGIN fix\n${many(5000, String)}\n#END`],
  ['values with a bar after each', `pattern { X [lemma=${many(5000, String, '|\n')}] }`],
  ['values with a bar before each', `pattern { X [lemma=${many(5000, String, '\n|')}] }`],
  ['signs in quotes', `pattern { X [form="${';'.repeat(5000)}"] }`],
])('lets %s through', (_, text) => expect(() => checkSize(text)).not.toThrow());
