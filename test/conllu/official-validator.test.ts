import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { loadLanguageData } from '../../src/storage/language-data';
import { dataPath, hasData, readData } from '../support/data';
import { validate } from './samples';

describe.skipIf(!hasData)('agreement with the official validator', () => {
  const expected = (hasData ? ['expected.tsv', 'expected-levels-4-5.tsv'] : [])
    .flatMap((name) => readData(`validator/${name}`).trim().split('\n').slice(1))
    .map((row) => row.split('\t'))
    .map(([file, line, level, severity, code]) => ({
      file,
      line: Number(line) - 1,
      level: Number(level),
      severity,
      code,
    }));
  const casesIn = (...folders: string[]) =>
    (hasData ? folders : []).flatMap((folder) =>
      readdirSync(dataPath(`validator/${folder}`))
        .filter((name) => name.endsWith('.conllu'))
        .map((name) => `validator/${folder}/${name}`),
    );
  const errorsIn = (file: string) =>
    validate(readData(file)).violations.filter(({ severity }) => severity === 'error');

  it.each(casesIn('valid'))('passes %s', (file) => expect(errorsIn(file)).toEqual([]));

  it.each(casesIn('invalid-level1', 'invalid-level2', 'invalid-level3'))(
    'fails %s for a listed reason',
    (file) => {
      const listed = expected.filter((finding) => finding.file === file).map(({ code }) => code);
      expect(errorsIn(file).filter(({ code }) => listed.includes(code))).not.toEqual([]);
    },
  );

  // Equal sets mean precision and recall of 1, at every level and for both severities.
  it.each(['da_ddt', 'en_ewt', 'ga_idt'])(
    'has the same findings on %s at levels 1 to 5',
    async (treebank) => {
      const file = `corrections/${treebank}.conllu.gz`;
      const languageData = await loadLanguageData(dataPath('validator/language-data'));
      const { violations, coverage } = validate(readData(file), { languageData }, file);
      const keys = (findings: { line: number; level: number; severity: string; code: string }[]) =>
        [
          ...new Set(
            findings.map(
              ({ line, level, severity, code }) => `${line} ${level} ${severity} ${code}`,
            ),
          ),
        ].sort();
      expect(coverage.level).toBe(5);
      expect(keys(violations)).toEqual(keys(expected.filter((finding) => finding.file === file)));
    },
  );
});
