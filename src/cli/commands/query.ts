import type { Command } from 'commander';
import { Groups, type Group } from '../../search/groups';
import {
  contextOf,
  hitRecord,
  lineOf,
  tsvHeading,
  tsvLine,
  tsvRow,
  type Hit,
} from '../../search/hits';
import { keyName, nodesOf } from '../../search/request';
import { formatProbability } from '../../drawing/text';
import { formatOption } from '../arguments';
import { counted, print, printable, say, table } from '../output';
import { withTextOptions } from '../plain-text';
import { CommandLineSearch } from '../search';
import {
  parsesOf,
  withSearchOptions,
  withSelectionOptions,
  type SearchOptions,
  type SelectionOptions,
} from '../search-options';

type Format = 'text' | 'json' | 'tsv';

interface QueryOptions extends SearchOptions, SelectionOptions {
  readonly format: Format;
  readonly countBy?: string;
}

const CONTEXT_WORDS = 6;

export function addQuery(program: Command): void {
  withSelectionOptions(withSearchOptions(withTextOptions(program.command('query'))))
    .description('search the annotation or the parses with a Grew request')
    .argument('<pattern>', 'such as "pattern { V -[obj]-> O }"')
    .argument('<file...>', 'treebank files, or folders of them')
    .addOption(formatOption('text', 'json', 'tsv'))
    .option('--count-by <keys>', 'print counts by keys such as V.lemma,e.label')
    .action(query);
}

function query(pattern: string, paths: string[], options: QueryOptions): Promise<void> {
  const { format, countBy } = options;
  const parses = parsesOf(options);
  return CommandLineSearch.during(options, async (search) => {
    const { query } = await search.read({ pattern, keys: countBy }, { keys: '--count-by' });
    const layout = layoutOf(format, nodesOf(query.requests[0].pattern), parses !== undefined);
    const groups = new Groups();
    let [hits, sentences] = [0, 0];

    await search.run(query, paths, { parses }, async ({ file, placed, matches }) => {
      let text = '';
      for (const match of matches) {
        if (countBy) groups.add(match);
        else
          text +=
            (hits ? layout.separator : layout.opening) +
            layout.item({ file: file.name, placed, match });
        hits++;
      }
      sentences++;
      await print(text);
    });

    const keys = query.keys.map(keyName);
    if (countBy)
      await print(countsText(groups.rankedBy('expected'), keys, format, parses !== undefined));
    else await print((hits ? '' : layout.opening) + layout.closing);
    if (format === 'text')
      say(
        `${hits.toLocaleString('en')} ${hits === 1 ? 'match' : 'matches'} in ${counted(sentences, 'sentence')}.`,
      );
  });
}

interface HitLayout {
  readonly opening: string;
  readonly separator: string;
  item(hit: Hit): string;
  readonly closing: string;
}

function layoutOf(format: Format, names: readonly string[], inParses: boolean): HitLayout {
  const plain = { opening: '', separator: '', closing: '' };
  switch (format) {
    case 'text':
      return { ...plain, item: (hit) => textLine(hit, inParses) };
    case 'tsv':
      return { ...plain, opening: tsvHeading(names, []), item: tsvRow };
    case 'json':
      return {
        opening: '[',
        separator: ',\n ',
        item: (hit) => JSON.stringify(hitRecord(hit)),
        closing: ']\n',
      };
  }
}

function textLine(hit: Hit, inParses: boolean): string {
  const { probability, annotated } = hit.match;
  const share = inParses
    ? `${formatProbability(probability)}${annotated ? '' : ', not annotated'}: `
    : '';
  const words = contextOf(hit.placed.sentence, hit.match, CONTEXT_WORDS).map(({ text, names }) =>
    names.length > 0 ? `[${names.join()} ${text}]` : text,
  );
  return `${printable(`${hit.file}:${lineOf(hit)}: ${share}${words.join('').trimEnd()}`)}\n`;
}

function countsText(
  groups: readonly Group[],
  keys: readonly string[],
  format: Format,
  inParses: boolean,
): string {
  if (format === 'json')
    return `${JSON.stringify(groups.map(({ key, count, expected }) => ({ key, count, expected })))}\n`;
  if (format === 'tsv') {
    const rows = groups.map(({ key, count, expected }) => [...key, count, expected]);
    return [[...keys, 'count', 'expected'], ...rows].map(tsvLine).join('');
  }
  const rows = groups.map(({ key, count, expected }) => [
    printable(key.join(' ')),
    String(count),
    expected.toFixed(1),
  ]);
  return table(
    [[keys.join(' '), 'count', 'expected'], ...rows].map((row) => row.slice(0, inParses ? 3 : 2)),
  );
}
