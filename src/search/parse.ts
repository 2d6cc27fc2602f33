import { CLAUSES } from './actions/clauses';
import { COMMANDS } from './actions/commands';
import { ITEMS } from './actions/items';
import { read, startOf } from './actions/nodes';
import { TERMS } from './actions/terms';
import { checkCommands } from './check-commands';
import { checkKeys, checkRequest } from './check-names';
import type { Command } from './command';
import { GREW } from './grammar';
import { readLexicon, readLexiconFile, withLookups, withRanges } from './lexicons';
import { wordsIn } from './list-files';
import { slashedExpression, strExpression } from './regular-expressions';
import {
  RequestError,
  RULE_FILE_VERSION,
  type Lexicon,
  type Request,
  type Rule,
  type Term,
  type WordLists,
} from './request';
import { checkSize } from './size-limit';

/** What to say where the grammar stops at something that belongs in a rewriting system of Grew. */
const OUT_OF_PLACE: [RegExp, string][] = [
  [/^(strat|package|include|import)\b/, '$1 is not supported.'],
  [/^commands\b/, 'commands { } is not supported here. Give the commands as the replacement.'],
  [/^\(\s*\w+\s+from\b/, '(… from "…") is not supported. Put the lexicon between #BEGIN and #END.'],
  [/^#BEGIN\b/, 'A lexicon stands before or after the pattern, in the same text.'],
];

/** Reads the texts of one search or rule file. Each method throws `RequestError`. */
export class RequestReader {
  /** Remarks on text that is valid, but may not mean what its writer thinks. */
  readonly notes = new Set<string>();
  private readonly lists: Map<string, readonly string[]>;
  private readonly lexicons = new Map<string, Lexicon>();
  private readonly semantics = GREW.createSemantics().addOperation<unknown>('read', {
    ...ITEMS,
    ...CLAUSES,
    ...TERMS,
    ...COMMANDS,
    Search: (above, items, below) => {
      [above, below].forEach(read);
      const request = withLookups(read(items), (name, at) => this.lexiconNamed(name, at));
      checkRequest(request);
      return request;
    },
    lexicon: (begin, _spaces, { sourceString: name }, lines, _end) => {
      this.lexicons.set(name, readLexicon(name, lines.sourceString, startOf(begin)));
    },
    WordList: (_list, name, _open, words, _commas, _close) => {
      if (!Object.hasOwn(this.given, name.sourceString))
        this.lists.set(name.sourceString, read(words));
    },
    several_list: (sign, { sourceString: name }) => {
      const words = this.lists.get(name);
      if (words) return words.map((word) => word.normalize());
      throw new RequestError(`There is no word list named ${name}.`, startOf(sign));
    },
    several_str: (re, { sourceString }) => {
      const source = this.noteDecomposed(sourceString.slice(1, -1));
      return strExpression(source, startOf(re), (note) => this.notes.add(note));
    },
    several_pcre: (open, _source, close, { numChildren: ignoresCase }) => {
      const source = open.source.sourceString.slice(startOf(open) + 1, startOf(close));
      return slashedExpression(this.noteDecomposed(source), ignoresCase ? 'i' : '', startOf(open));
    },
  });

  /** @param given They take the place of any list or lexicon of the same name in the text. */
  constructor(private readonly given: WordLists = {}) {
    this.lists = new Map(Object.entries(given).map(([name, text]) => [name, wordsIn(text)]));
  }

  request(text: string): Request {
    return this.read(text, 'Search');
  }

  rules(text: string): Rule[] {
    // Before the grammar, which a later version need not follow.
    const version = /^\s*version\s+(\d+)/m.exec(text);
    if (version && Number(version[1]) !== RULE_FILE_VERSION) {
      throw new RequestError(
        `This rule file has version ${version[1]}, and this Treebank Lens reads version ${RULE_FILE_VERSION}.`,
        version.index + version[0].indexOf('version'),
      );
    }
    return this.read(text, 'RuleFile');
  }

  /** Terms to group the matches of each request by. */
  keys(text: string, requests: readonly Request[]): Term[] {
    const keys = this.read<Term[]>(text, 'Keys');
    for (const request of requests) checkKeys(keys, request);
    return keys;
  }

  commands(text: string, request: Request): Command[] {
    const commands = this.read<Command[]>(text, 'Commands');
    checkCommands(commands, request);
    return withRanges(commands, request);
  }

  private lexiconNamed(name: string, at: number): Lexicon | undefined {
    return Object.hasOwn(this.given, name)
      ? readLexiconFile(name, this.given[name], at)
      : this.lexicons.get(name);
  }

  /** An expression is not normalised, since that would change what `[aé]` or `é?` means. */
  private noteDecomposed(source: string): string {
    if (source !== source.normalize())
      this.notes.add(`The expression ${source} is not in NFC, so it may miss words that are.`);
    return source;
  }

  private read<Result>(text: string, startRule: string): Result {
    checkSize(text);
    const match = GREW.match(text, startRule);
    if (!match.failed()) return this.semantics(match).read();
    const at = match.getRightmostFailurePosition();
    for (const [start, message] of OUT_OF_PLACE) {
      const [written] = start.exec(text.slice(at)) ?? [];
      if (written) throw new RequestError(written.replace(start, message), at);
    }
    const found = /^\s*(\S{1,20})/.exec(text.slice(at))?.[1];
    throw new RequestError(
      `Expected ${match.getExpectedText()}, but ${found ? `found ‘${found}’` : 'the text ends'}.`,
      at,
    );
  }
}
