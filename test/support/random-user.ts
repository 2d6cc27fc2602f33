import { expect } from 'vitest';
import { lineEndOf } from '../../src/conllu/lines';
import type { StructureOperation } from '../../src/conllu/structure/operations';
import { ARC } from '../../src/decisions/decision';
import { REVIEW_FILE } from '../../src/decisions/format';
import { applyOperation } from '../../src/service/changes/operations';
import { nextToSettle, settle } from '../../src/service/features/comparing/settling';
import { exceptionsOn, toggleException } from '../../src/service/features/exceptions';
import { confirm, fillArcs } from '../../src/service/features/fill-in';
import { quickFixes } from '../../src/service/features/fixes/quick-fixes';
import { applyRequest, requestFor } from '../../src/service/features/hover';
import { keepWord } from '../../src/service/features/keeping';
import { Review } from '../../src/service/features/review/review';
import { fileFixes } from '../../src/service/features/validation/format-fixes';
import { changesOf } from '../../src/service/pages/lexicon/occurrences';
import { SearchSession } from '../../src/service/pages/search/session';
import { Ticks } from '../../src/service/pages/ticks';
import type { Spot } from '../../src/service/state/treebank';
import { seededRandom } from '../../src/trees/random';
import { annotated, clause, FAULTS, faulty, SOUND } from './column-faults';
import { MemoryEditor } from './memory-host';
import { pageEditorOf } from './page';

export const PATHS = ['en_t.conllu', 'en_t-ud-dev.conllu'];
const [A, B] = PATHS;
const misread = (name: string) => annotated(clause(name).replace('3/obj', '2/nmod'), name);
const [FIRST, SECOND] = [SOUND.slice(0, 8).join(''), SOUND.slice(8, 16).join('')];
const FAULTY = (Object.keys(FAULTS) as (keyof typeof FAULTS)[]).map(faulty);
const DRAFT = annotated(clause('Eve').replace(/\/\d\/[a-z:]+/g, '/_/_'), 'draft');

/** Both files have some of the sentences, the second with a comment more and with CR LF. */
export const FILES = {
  [A]: FAULTY.join('') + misread('Bo') + FIRST + DRAFT + misread('Cy'),
  [B]: (
    `# newdoc\n${misread('Bo')}` +
    FAULTY[0] +
    SECOND +
    FAULTY[3] +
    SOUND[0] +
    DRAFT
  ).replaceAll('\n', '\r\n'),
  'treebank-lens.rules':
    'version 1\nrule noun-root {\n  message "No."\n  pattern { * -[nmod]-> N }\n}\n',
};

/** Someone who does anything, in any order, to two files of one treebank. */
export class RandomUser {
  readonly editor = new MemoryEditor(FILES);
  readonly random: () => number;
  /** What has been done, to read a failure by. */
  readonly log: string[] = [];
  private readonly typedIn = new Set<string>();
  review!: Review;

  constructor(seed: number) {
    this.random = seededRandom(seed);
  }

  /** Opens a window. The second file is closed at first. */
  async start() {
    await this.editor.open(A);
    const { workspace } = this.editor;
    this.review = await Review.start(workspace, await workspace.treebanks.inWorkspace());
  }

  pick<Item>(items: readonly Item[]) {
    return items[Math.floor(this.random() * items.length)];
  }

  /** Each makes at most one transaction. */
  readonly actions: Record<string, () => Promise<unknown>> = {
    attach: () => {
      const spot = this.spot();
      const heads = spot.placed.sentence.words
        .map(({ id }) => id)
        .filter((id) => id !== String(spot.word));
      const cells = {
        head: this.pick(heads) ?? '0',
        deprel: this.pick(['nmod', 'nmod:poss', 'obj', 'Not A Label']),
      };
      return applyRequest(this.editor.workspace, requestFor(spot, { word: spot.word, cells }));
    },
    restructure: () => {
      const spot = this.spot();
      const { word } = spot;
      const operation = this.pick<StructureOperation>([
        { kind: 'setCell', node: String(word), column: 'upos', value: this.pick(['NOUN', 'NUON']) },
        { kind: 'setCell', node: String(word), column: 'form', value: 'rats' },
        { kind: 'splitWord', word, forms: ['mi', 'ce'] },
        { kind: 'mergeWords', first: word, last: word + 1 },
        { kind: 'insertWord', after: word, form: 'so' },
        { kind: 'deleteWord', word },
        { kind: 'splitSentence', before: word },
        { kind: 'joinSentences' },
      ]);
      return applyOperation(this.editor.workspace, spot, operation);
    },
    fillIn: () => {
      const { file } = this.spot();
      return fillArcs(this.editor.workspace, file, file.document.sentences);
    },
    confirm: () => {
      const { workspace } = this.editor;
      const guessed = this.spots().filter(({ file, placed, word }) =>
        workspace.reviews.awaitingReview(file, placed.sentence).includes(word),
      );
      const spot = this.pick(guessed) ?? this.spot();
      return confirm(workspace, { ...spot, word: this.pick([spot.word, null]) });
    },
    keep: () =>
      keepWord(
        this.editor.workspace,
        this.spot(),
        { code: 'unlikely-attachment', columns: ARC },
        '=1+1',
      ),
    except: async () => {
      const { workspace } = this.editor;
      const exceptions = this.spots().flatMap(({ file, placed, word }) =>
        exceptionsOn(workspace, file, placed.line + placed.sentence.words[word - 1].line),
      );
      return exceptions.length > 0 ? toggleException(workspace, this.pick(exceptions)) : undefined;
    },
    quickFix: async () => {
      const { workspace } = this.editor;
      const { file } = this.spot();
      const { line = 0 } = this.pick(workspace.findings.underlined(file)) ?? {};
      const fix = this.pick(await quickFixes(workspace, file.spotAt(line)!, line));
      return fix && workspace.changes.commit(fix.transaction);
    },
    fixFile: async () => {
      const { workspace } = this.editor;
      return workspace.changes.commit(await fileFixes(workspace, this.spot().file));
    },
    decide: async () => {
      const item = this.pick(await this.review.queue(8));
      if (!item) return;
      return this.pick([
        () => this.review.keep([item]),
        () => (item.cells ? this.review.apply([item]) : undefined),
        () => this.review.correct(item, this.pick([{ xpos: 'X' }, { feats: 'Sing' }])),
      ])();
    },
    decideMany: async () =>
      this.review.apply((await this.review.queue(3)).filter(({ cells }) => cells)),
    lexicon: async () => {
      const { file, placed, word } = this.spot();
      const cells = { lemma: this.pick(['mouse', 'mice', 'see']) };
      const changes = await changesOf(
        file.treebank,
        placed.sentence.words[word - 1],
        cells,
        new Ticks(),
      );
      return this.editor.workspace.changes.commit({ title: 'lexicon', changes, scope: 'treebank' });
    },
    replace: async () => {
      const { workspace } = this.editor;
      const session = new SearchSession(
        workspace,
        { isShown: true, post() {} },
        {
          ...pageEditorOf(this.editor),
          surroundings: () => ({ inHand: this.editor.file(A), excluded: [] }),
          point: async () => {},
          saveRule: async () => {},
          export: async () => {},
        },
      );
      const [pattern, commands] = this.pick([
        ['pattern { X [form=Her] }', 'del_node X'],
        ['pattern { X [form=mice] }', 'X.upos = PROPN'],
        ['pattern { e: X -[nmod:poss]-> Y }', 'e.label = nmod'],
        ['pattern { X [form=saw] }', 'X.upos = NUON'],
      ]);
      const form = {
        pattern,
        commands,
        keys: '',
        scope: 'treebank',
        target: 'annotation',
        threshold: 0,
      } as const;
      await session.receive({ type: 'search', form });
      await session.receive({ type: 'replace' });
      session.dispose();
    },
    takeSide: async () => {
      const { workspace } = this.editor;
      const file = this.editor.file(A);
      const other = { name: 'before', read: async () => FILES[A], watch: () => ({ dispose() {} }) };
      if (!workspace.comparisons.of(file)) await workspace.comparisons.start(file, other);
      const spot = nextToSettle(workspace, file, this.spot().placed.line, 'next');
      return spot && settle(workspace, spot, this.pick(['mine', 'theirs'] as const));
    },
  };

  /** These are no transactions. */
  readonly habits: Record<string, () => unknown> = {
    type: () => {
      const [from, to] = this.pick([
        ['\tmouse\t', '\tmice\t'],
        ['\tmice\tNOUN', '\tmouse\tNOUN'],
        ['2\tnmod\t', '3\tobj\t'],
        ['\tsaw\t', '\tsees\t'],
        ['# sent_id', '# note\n# sent_id'],
        ['Poss=Yes', 'Poss=Yes|Case=Gen'],
      ]);
      const { file } = this.spot();
      this.typedIn.add(file.name);
      const start = Math.floor((this.random() * file.document.text.length) / 2);
      const typed = to.replace('\n', lineEndOf(file.document.text));
      this.editor.type(
        file.name,
        (text) => text.slice(0, start) + text.slice(start).replace(from, typed),
      );
    },
    undo: () => this.editor.press('undo', this.focus()),
    redo: () => this.editor.press('redo', this.focus()),
    undoInMenu: () => {
      const { name } = this.spot().file;
      this.typedIn.add(name);
      this.editor.undo(name);
    },
    save: () => this.editor.save(this.spot().file.name),
    openOrClose: async () => {
      if (!this.editor.file(B).isOpen) return this.editor.open(B);
      // Closing ends the undoing of what was typed there, so undoing all would not reach the start.
      if (this.typedIn.has(B)) return;
      await this.editor.save(B);
      this.editor.close(B);
    },
  };

  /** In the text of an open file, or in a view. */
  focus() {
    return this.pick([undefined, ...this.editor.workspace.files.open.map(({ name }) => name)]);
  }

  /** Resolves when nothing is under way. */
  async settled() {
    const { workspace } = this.editor;
    await workspace.treebanks.settled();
    await workspace.scheduler.finish(this.editor.file(A).treebank);
    for (const path of PATHS) await workspace.rules.check(this.editor.file(path));
    await workspace.reviews.idle();
    await workspace.treebanks.settled();
  }

  /** Every byte, mark and decision. */
  async work() {
    await this.settled();
    const { editor } = this;
    for (const path of PATHS) expect(editor.file(path).document.text).toBe(editor.text(path));
    return Object.fromEntries([...PATHS, REVIEW_FILE].map((path) => [path, editor.text(path)]));
  }

  /** Every word of the open files. */
  private spots(): (Spot & { word: number })[] {
    return this.editor.workspace.files.open.flatMap((file) =>
      file.document.sentences.flatMap((placed) =>
        placed.sentence.words.map((_, index) => ({ file, placed, word: index + 1 })),
      ),
    );
  }

  /** Most are in the sentences that have faults, guesses or copies. */
  private spot() {
    const spots = this.spots();
    const special = spots.filter(({ placed }) => !/sent_id = s[1-9]/.test(placed.sentence.source));
    return this.pick(this.random() < 0.8 ? special : spots);
  }
}
