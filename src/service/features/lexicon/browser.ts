import pLimit from 'p-limit';
import type { Refused } from '../../../conllu/structure/operations';
import type { Cells } from '../../../findings/finding';
import { counted } from '../../../findings/wording';
import { headwordOf } from '../../../lexicon/lexicon';
import {
  groupsOf,
  isSameEntry,
  listLexicon,
  matching,
  rowsOf,
  type LexiconGroup,
} from '../../../lexicon/listing';
import type { Answer, Page, Presenter } from '../../../protocol/channel';
import type {
  FromLexiconView,
  LexiconQuery,
  ShownEntry,
  ShownLexicon,
} from '../../../protocol/lexicon-messages';
import type { Notice } from '../../../protocol/messages';
import type { Disposable } from '../../events';
import { Delayed } from '../../pacing';
import type { Service } from '../../service';
import type { Treebank, TreebankMembers } from '../../state/treebank';
import type { Hold } from '../../state/treebanks';
import { Ticks } from '../../ticks';
import { concordanceLine, describeChange } from '../screen/shown-item';
import { checkedCells } from '../screen/typed-cells';
import { applyRewrites, type Applied, type Buffers, type FileRewrites } from '../search/rewrites';
import { idOf, occurrencesOf, planChange } from './occurrences';

/** What the lexicon needs of the editor that shows it. */
export interface LexiconEditor extends Buffers {
  open(uri: string, line: number): Promise<void>;
}

const REASONS_SHOWN = 3;

/** Answers the lexicon's tab about one treebank, which it holds in memory until it is disposed of. */
export class LexiconBrowser implements Presenter<'lexicon'> {
  private readonly lifetime = new AbortController();
  private readonly holding: Promise<Hold>;
  private isReading = true;
  private query: LexiconQuery | undefined;
  /** The whole lexicon in the way that was last asked for, so that typing a filter costs no sorting. */
  private listing: { readonly key: string; readonly groups: LexiconGroup[] } | undefined;
  private ticks = new Ticks();
  private notice: Notice | null = null;
  private undoable: readonly FileRewrites[] = [];
  private readonly inTurn = pLimit(1);
  private readonly following = new Delayed(600, () => this.setShown(this.page.isShown));
  private readonly catchingUp = new Delayed(1000, () => {
    this.listing = undefined;
    this.showSoFar();
  });
  private readonly listening: Disposable;

  constructor(
    private readonly service: Service,
    private readonly page: Page<'lexicon'>,
    private readonly editor: LexiconEditor,
    readonly members: TreebankMembers,
  ) {
    this.holding = service.treebanks.hold(members, this.lifetime.signal).then((hold) => {
      const reasons = hold.failures.map(({ message }) => message);
      if (reasons.length > 0) this.notice = withReasons('The counts are incomplete.', reasons);
      return hold;
    });
    // Whoever asks next is told of a failure.
    const stopReading = (): void => {
      this.isReading = false;
      this.listing = undefined;
      this.catchingUp.dispose();
    };
    this.holding.then(stopReading, stopReading);
    this.listening = service.files.onDidChange(({ file }) => {
      if (file.treebank.members.key !== members.key) return;
      this.listing = undefined;
      if (!this.isReading) this.following.afterPause();
    });
  }

  async receive(message: FromLexiconView): Promise<Answer> {
    const told = this.notice;
    if ('query' in message) this.query = message.query;
    if (this.isReading) this.showSoFar();
    await this.act(async (treebank) => {
      if (message.type === 'ask' && !message.query.draft) this.ticks = new Ticks();
      if (message.type === 'tick') this.ticks.set(message);
      if (message.type === 'open') await this.editor.open(message.place.uri, message.place.line);
      if (message.type === 'change') await this.change(treebank, message.query);
      if (message.type === 'undo') await this.undo();
    });
    return { halts: this.notice !== told && this.notice?.isWarning };
  }

  setShown(isShown: boolean): void {
    if (isShown) void this.act(async () => {});
  }

  dispose(): void {
    this.lifetime.abort();
    for (const part of [this.listening, this.following, this.catchingUp]) part.dispose();
    this.holding.then(
      (hold) => hold.dispose(),
      () => {},
    );
  }

  /** A large treebank takes seconds to count, and its commonest entries can be read meanwhile. */
  private showSoFar(): void {
    const { key, name } = this.members;
    const treebank = this.service.treebanks.all.find(({ members }) => members.key === key);
    const words = treebank?.conventions.doubts.words ?? 0;
    const notice = { text: `Still counting: ${counted(words, 'word')} so far.`, isWarning: true };
    this.page.post(
      treebank && this.query && words > 0
        ? {
            ...this.shown(treebank, this.query),
            outcome: { notice, canUndo: false, unsavedFiles: 0 },
          }
        : { type: 'waiting', message: `Reading ${name}…` },
    );
    this.catchingUp.soon();
  }

  /** Works in its turn, on counts that are true of the text, and shows the result. */
  private act(work: (treebank: Treebank) => Promise<void>): Promise<void> {
    const { signal } = this.lifetime;
    return this.inTurn(async () => {
      try {
        const { treebank } = await this.holding;
        await treebank.conventions.counted();
        if (!signal.aborted) await work(treebank);
        await treebank.conventions.counted();
        this.following.dispose();
        if (this.query && !signal.aborted) this.page.post(this.shown(treebank, this.query));
      } catch (error) {
        if (!signal.aborted) this.page.post({ type: 'waiting', message: (error as Error).message });
      }
    });
  }

  private async change(treebank: Treebank, query: LexiconQuery): Promise<void> {
    const drafted = draftOf(treebank, query);
    if (!query.chosen || !drafted || 'refusal' in drafted) {
      const text = drafted && 'refusal' in drafted ? drafted.refusal : 'Nothing is left to change.';
      this.notice = { text, isWarning: true };
      return;
    }
    const { service, editor } = this;
    const { cells, change } = drafted;
    const plan = await planChange(service, treebank, query.chosen, cells, this.ticks);
    const applied = await applyRewrites(editor, plan.files);
    if (applied.undo.length > 0) this.undoable = applied.undo;
    this.notice = withReasons(`‘${query.chosen.form}’: ${change}, in ${extentOf(applied)}.`, [
      ...plan.leftOut,
      ...applied.leftOut,
    ]);
  }

  private async undo(): Promise<void> {
    if (this.undoable.length === 0) return;
    const applied = await applyRewrites(this.editor, this.undoable);
    this.undoable = applied.missed;
    this.notice = withReasons(`Undone in ${extentOf(applied)}.`, applied.leftOut);
  }

  private shown(treebank: Treebank, query: LexiconQuery): ShownLexicon {
    const key = [query.by, query.conflicts, query.order].join();
    if (this.listing?.key !== key) {
      const groups = groupsOf(listLexicon(treebank.conventions.doubts.lexicon, query), query.by);
      if (query.order === 'count') groups.sort((a, b) => b.count - a.count);
      this.listing = { key, groups };
    }
    const groups = matching(this.listing.groups, query.filter);
    return {
      type: 'lexicon',
      treebank: this.members.key,
      query,
      groups: groups.slice(0, query.groups),
      groupCount: groups.length,
      chosen: this.shownEntry(treebank, query),
      outcome: { notice: this.notice, canUndo: this.undoable.length > 0, unsavedFiles: 0 },
    };
  }

  private shownEntry(treebank: Treebank, query: LexiconQuery): ShownEntry | null {
    const { chosen } = query;
    const { conventions } = treebank;
    const rows = chosen ? rowsOf(conventions.doubts.lexicon, headwordOf(chosen.form)) : [];
    const row = chosen && rows.find((row) => isSameEntry(row, chosen));
    if (!row) return null;
    const lines = [];
    for (const place of occurrencesOf(treebank, row)) {
      const copies = conventions.copiesOf(place.placed.sentence).length - 1;
      const id = idOf(place);
      const line = {
        ...concordanceLine(this.service, place, {}, 6),
        id,
        isTicked: this.ticks.has(id),
        copies,
      };
      if (lines.push(line) >= query.lines) break;
    }
    const others = rows.filter((other) => other !== row);
    const unlisted = this.ticks.others ? row.count - lines.length : 0;
    const ticked = lines.filter(({ isTicked }) => isTicked).length + unlisted;
    return { row, others, lines, ticked, preview: draftOf(treebank, query) ?? null };
  }
}

/** The typed cells as they would be written. Undefined if they change nothing. */
function draftOf(
  treebank: Treebank,
  { chosen, draft }: LexiconQuery,
): { cells: Cells; change: string } | Refused | undefined {
  const [place] = chosen && draft ? occurrencesOf(treebank, chosen) : [];
  if (!chosen || !draft || !place) return undefined;
  const typed = (['lemma', 'upos', 'xpos', 'feats'] as const)
    .filter((column) => draft[column] !== chosen[column])
    .map((column) => [column, draft[column]]);
  const cells = checkedCells(place, Object.fromEntries(typed));
  if ('refusal' in cells) return cells;
  const change = describeChange(place, cells);
  return change === '' ? undefined : { cells, change };
}

function extentOf({ undo }: Applied): string {
  const sentences = undo.reduce((sum, { rewrites }) => sum + rewrites.length, 0);
  return `${counted(sentences, 'sentence')} of ${counted(undo.length, 'file')}`;
}

function withReasons(text: string, leftOut: readonly string[]): Notice {
  const more = leftOut.length - REASONS_SHOWN;
  const reasons = [...leftOut.slice(0, REASONS_SHOWN), ...(more > 0 ? [`And ${more} more.`] : [])];
  return leftOut.length > 0
    ? { text: `${text} Left out: ${reasons.join(' ')}`, isWarning: true }
    : { text, isWarning: false };
}
