import { changeBetween } from '../../src/conllu/change';
import { ConlluDocument } from '../../src/conllu/document';
import type { Column, PlacedSentence } from '../../src/conllu/sentence';
import { FileDecisions, type Verdict } from '../../src/decisions/file-decisions';
import { textHashOf } from '../../src/decisions/fingerprint';
import { readLog, writeLog } from '../../src/decisions/format';
import { ARC, DecisionLog, TAGS, type Decision } from '../../src/decisions/log';
import type { Relation } from '../../src/decisions/matching';
import type { Random } from '../../src/trees/random';
import { conllu, sentencesOf } from '../support/sentences';

/** A sentence in which every word has the same cells, so that only its identity tells it apart. */
export function flat(text: string, id = '') {
  return conllu(text.replace(/\S+/g, '$&/X/0/dep'), id).replace('# sent_id = \n', '');
}

/** A line of version 1 about the arcs of some words of a `flat` sentence. */
export function version1(text: string, id: string, status: string, words: number[]) {
  const cells = words.map((word) => `${word}:0:dep`).join(' ');
  const forms = words.map((word) => text.split(' ')[word - 1]).join(' ');
  return [textHashOf(sentencesOf(flat(text))[0]), id, status, cells, forms].join('\t');
}

/** An open file with its log, which goes through its text at every change. Sentences count from 1. */
export class ReviewedFile {
  readonly document: ConlluDocument;
  readonly decisions: FileDecisions;
  now = Date.UTC(2026, 0, 1);

  constructor(
    text: string,
    public log = DecisionLog.EMPTY,
    private readonly path = 'a.conllu',
    private readonly others: Relation = 'treebank',
  ) {
    this.document = new ConlluDocument(text);
    this.decisions = new FileDecisions(this.document, path);
    this.read(log);
  }

  read(log: DecisionLog) {
    const relationOf = (file: string) => (file === this.path ? 'home' : this.others);
    return this.decisions.setLogs([{ log, relationOf }]);
  }

  get sentences() {
    return this.document.sentences.map(({ sentence }) => sentence);
  }

  at(number: number) {
    return this.sentences[number - 1];
  }

  add(lines: readonly Decision[]) {
    this.log = readLog(writeLog(this.log.with(lines)), 'review');
    return this.read(this.log);
  }

  mark(number: number, words: number[], columns = ARC) {
    return this.add(this.decisions.markUnreviewed(this.at(number), words, columns, this.now));
  }

  confirm(number: number, words: number[], columns = ARC) {
    return this.add(this.decisions.confirm(this.at(number), words, columns, this.now));
  }

  decide(
    number: number,
    word: number | undefined,
    status: Verdict['status'],
    more?: Partial<Verdict>,
  ) {
    const verdict = { status, columns: ARC, ...more };
    return this.add(this.decisions.decide(this.at(number), word, verdict, this.now));
  }

  become(text: string) {
    const before = this.document.blocks;
    const end = { line: this.document.text.split('\n').length, character: 0 };
    this.document.edit({ start: { line: 0, character: 0 }, end, text });
    const { removed, added } = changeBetween(before, this.document.blocks);
    const bare = (blocks: readonly PlacedSentence[]) => blocks.map(({ sentence }) => sentence);
    return this.decisions.follow({ removed: bare(removed), added: bare(added) });
  }

  replace(old: string | RegExp, text: string) {
    return this.become(this.document.text.replace(old, text));
  }

  unreviewed(columns = ARC) {
    return this.sentences.map((sentence) => this.decisions.unreviewed(sentence, columns));
  }

  settled(columns: readonly Column[] = ARC) {
    return this.wordsWhere((number, word) =>
      this.decisions.isSettled(this.at(number), word, columns),
    );
  }

  excepted(code: string) {
    return this.wordsWhere((number, word) =>
      this.decisions.isExcepted(this.at(number), word, code),
    );
  }

  /** All that can be asked about each sentence. */
  standings() {
    const answers = [ARC, TAGS].flatMap((columns) => [
      this.unreviewed(columns),
      this.settled(columns),
    ]);
    answers.push(this.excepted('rule'));
    return this.sentences.map((_, at) => JSON.stringify(answers.map((answer) => answer[at])));
  }

  decideAtRandom(random: Random) {
    const number = 1 + Math.floor(random() * this.sentences.length);
    const all = this.at(number).words.map((_, index) => index + 1);
    const some = all.filter(() => random() < 0.6);
    const columns = pick([ARC, ARC, TAGS], random);
    const action = pick(['mark', 'mark', 'confirm', 'confirm', 'decide'] as const, random);
    this.now += Math.floor(random() * 7) - 2;
    if (action !== 'decide') return this[action](number, some, columns);
    const status = pick(['keep', 'applied', 'corrected', 'exception', 'reopened'] as const, random);
    return this.decide(number, pick(all, random), status, { columns, code: 'rule' });
  }

  private wordsWhere(test: (number: number, word: number) => boolean) {
    return this.sentences.map(({ words }, at) =>
      words.map((_, index) => index + 1).filter((word) => test(at + 1, word)),
    );
  }
}

export function pick<Item>(items: readonly Item[], random: Random) {
  return items[Math.floor(random() * items.length)];
}
