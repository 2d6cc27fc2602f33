import type { Answer, Page, Presenter } from '../../../protocol/channel';
import type { Notice } from '../../../protocol/messages';
import type { FromSearchView, SearchForm, SearchState } from '../../../protocol/search-messages';
import { counted } from '../../../findings/wording';
import { searchThread, type SearchThread } from '../../../workers/search-thread';
import type { Service } from '../../service';
import type { Result, Results } from './results';
import { applyRewrites, type Applied, type Buffers, type FileRewrites } from './rewrites';
import { RunningSearch } from './running-search';
import { filesIn, type Surroundings } from './scope';

/** What search needs of the editor that shows it. */
export interface SearchEditor extends Buffers {
  surroundings(): Surroundings;
  /** Shows a match in its file and its tree. Without one, takes the mark off the last. */
  point(result?: Result): Promise<void>;
  saveRule(pattern: string): Promise<void>;
  export(tsv: string): Promise<void>;
}

/** Answers the search view, and keeps the last search with its results. */
export class SearchSession implements Presenter<'search'> {
  private readonly thread: SearchThread;
  private current: RunningSearch | SearchState = { kind: 'idle' };
  private cancellation = new AbortController();
  private undoable: readonly FileRewrites[] = [];
  private notice: Notice | null = null;
  private summons = 0;

  constructor(
    private readonly service: Service,
    private readonly page: Page<'search'>,
    private readonly editor: SearchEditor,
  ) {
    this.thread = searchThread(service.host.installation);
  }

  async receive(request: FromSearchView): Promise<Answer> {
    const told = this.notice;
    await this.carryOut(request);
    this.tell();
    return { halts: this.notice !== told && this.notice?.isWarning };
  }

  /** The user has called for the view. */
  summon(): void {
    this.summons++;
    this.tell();
  }

  dispose(): void {
    this.cancellation.abort();
    void this.thread.stop();
  }

  private async carryOut(request: FromSearchView): Promise<void> {
    const { editor, current } = this;
    const results = current instanceof RunningSearch ? current.results : undefined;
    switch (request.type) {
      case 'search':
        return this.search(request.form);
      case 'cancel':
        return this.cancellation.abort();
      case 'replace':
        return results && this.replace(results);
      case 'undo':
        return this.undo();
      case 'saveRule':
        return editor.saveRule(request.pattern);
      case 'showMore':
        return results?.showMore();
      case 'chooseGroup':
        return results?.chooseGroup(request.key);
      case 'tick':
        return results?.tick(request);
      case 'tickFile':
        return results?.tick({ ids: results.idsIn(request.file), isTicked: request.isTicked });
      case 'reveal':
        return editor.point(results?.all[Number(request.id)]);
      case 'export':
        return results && editor.export(await results.tsv());
    }
  }

  /** Rejects if it is cancelled before it has results. */
  private async search(form: SearchForm): Promise<void> {
    this.cancellation.abort();
    this.notice = null;
    const { signal } = (this.cancellation = new AbortController());
    this.show({ kind: 'message', message: 'Searching…' });

    const { pattern, keys, commands, scope } = form;
    const texts = { pattern, keys, commands: commands.trim() === '' ? undefined : commands };
    const search = await this.thread.call('read', texts, signal);
    signal.throwIfAborted();
    if ('message' in search) return this.show({ kind: 'problem', problem: search });
    const files = await filesIn(
      this.service,
      scope,
      this.editor.surroundings(),
      search.commands !== null,
    );
    signal.throwIfAborted();
    if (files.length === 0) {
      const message =
        scope === 'workspace'
          ? 'The workspace has no CoNLL-U files.'
          : 'Open a CoNLL-U file first.';
      return this.show({ kind: 'message', message });
    }

    const running = new RunningSearch(this.service, this.thread, form, search, files, signal);
    this.show(running);
    await running.complete();
  }

  private async replace(results: Results): Promise<void> {
    this.show({ kind: 'message', message: 'Replacing…' });
    const { files, leftOut } = await results.rewrites();
    const applied = await applyRewrites(this.editor, files);
    this.undoable = applied.undo;
    this.showApplied('replaced', { ...applied, leftOut: [...leftOut, ...applied.leftOut] });
  }

  private async undo(): Promise<void> {
    const files = this.undoable;
    if (files.length === 0) return;
    this.undoable = [];
    this.show({ kind: 'message', message: 'Undoing…' });
    const applied = await applyRewrites(this.editor, files);
    this.undoable = applied.missed;
    this.showApplied('undone', applied);
  }

  private showApplied(kind: 'replaced' | 'undone', { undo, leftOut }: Applied): void {
    const sentences = undo.reduce((sum, { rewrites }) => sum + rewrites.length, 0);
    const done = `${kind === 'replaced' ? 'Changed' : 'Restored'} ${counted(sentences, 'sentence')} in ${counted(undo.length, 'file')}.`;
    this.notice = { text: [done, ...leftOut].join(' '), isWarning: leftOut.length > 0 };
    this.show({ kind: 'idle' });
  }

  private show(current: RunningSearch | SearchState): void {
    this.current = current;
    void this.editor.point();
    this.tell();
  }

  private tell(): void {
    const { current, summons, notice } = this;
    const state = current instanceof RunningSearch ? current.shown() : current;
    const outcome = { notice, canUndo: this.undoable.length > 0, unsavedFiles: 0 };
    this.page.post({ type: 'state', state, outcome, summons });
  }
}
