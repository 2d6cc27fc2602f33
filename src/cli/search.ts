import type { PlacedSentence } from '../conllu/sentence';
import { readWordList } from '../host/node/text-files';
import { findTreebankFiles, streamText, treebanksOf } from '../host/node/treebank-files';
import type { Query } from '../search/matches';
import type { TextProblem, WordLists } from '../search/request';
import { InputError } from '../storage/input-error';
import type { Analyzer } from '../workers/analyzer';
import { parsed } from '../workers/plain-text';
import type { ReadSearch, SearchTexts } from '../workers/search-calls';
import {
  SearchRun,
  sharedByTreebank,
  type Found,
  type Parses,
  type SearchedFile,
} from '../workers/search-run';
import { searchThread } from '../workers/search-thread';
import { warnOfDivergence } from './copies';
import { reportSkipped, withAnalyzer } from './distribution';
import { installation } from './host';
import { sentencesOf } from './input';
import { counted, say } from './output';
import { textOptionsOf } from './plain-text';
import { reviewedSentencesOf } from './reviewed';
import type { SearchOptions } from './search-options';

export type Matched = Exclude<Found<SearchedFile>, { skipped: string }>;

/** Reads a search from the command line, and runs it. */
export class CommandLineSearch {
  private readonly thread = searchThread(installation);

  private constructor(private readonly options: SearchOptions) {}

  static async during(
    options: SearchOptions,
    work: (search: CommandLineSearch) => Promise<void>,
  ): Promise<void> {
    const search = new CommandLineSearch(options);
    await work(search).finally(() => search.thread.stop());
  }

  /** @param origins What to call each text in an error, if not by its field. */
  async read(texts: SearchTexts, origins: Origins = {}): Promise<ReadSearch> {
    const lists: Record<string, WordLists[string]> = {};
    for (const [name, file] of this.options.list ?? []) lists[name] = await readWordList(file);
    const read = await this.thread.call('read', { ...texts, lists });
    if ('message' in read) {
      const { field, line, column, message } = read;
      throw new InputError(`${origins[field] ?? field}:${line}:${column}`, message);
    }
    for (const note of read.notes) say(note);
    return read;
  }

  /** Visits each sentence that has matches, and says what was not searched. */
  async run(
    query: Query,
    paths: readonly string[],
    { parses, replacing = false }: { parses?: Omit<Parses, 'analyzer'>; replacing?: boolean },
    visit: (matched: Matched) => void | Promise<void>,
  ): Promise<void> {
    const { text } = this.options;
    const treebanks = text
      ? paths.map((path) => [path])
      : treebanksOf(await findTreebankFiles(paths, this.options.exclude));
    const run = new SearchRun(this.thread, query, this.options.timeLimit);
    const visitAll = async (given?: Analyzer): Promise<void> => {
      // The best parse of plain text stands for its annotation. Its samples take no tag for granted.
      const analyzer = text ? given?.ignoringAllTags() : given;
      const inParses = parses && analyzer && { ...parses, analyzer };
      const blocksOf = (name: string): AsyncIterable<PlacedSentence> =>
        text && analyzer
          ? parsed(analyzer, streamText(name), textOptionsOf(name, this.options, analyzer))
          : (parses ? reviewedSentencesOf : sentencesOf)(name);
      const files = treebanks.flatMap((names) => {
        const shared = sharedByTreebank(replacing);
        return names.map((name) => ({ ...shared, name, blocks: () => blocksOf(name) }));
      });
      for await (const found of run.find(files, inParses)) {
        if ('matches' in found) await visit(found);
        else reportSkipped(found.file.name, found.placed, found, analyzer?.source);
      }
      new Set(files.map(({ copies }) => copies)).forEach(warnOfDivergence);
    };
    if (parses || text) await withAnalyzer(this.options, visitAll);
    else await visitAll();

    for (const note of run.notes) say(note);
    if (run.copies > 0)
      say(`Left out, as copied from another file: ${counted(run.copies, 'sentence')}.`);
  }
}

type Origins = Partial<Record<TextProblem['field'], string>>;
