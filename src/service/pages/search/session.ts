import type { PageReply, Page, Presenter } from '../../../protocol/channel';
import type { FromSearchView, SearchForm, SearchState } from '../../../protocol/search-messages';
import { searchThread, type SearchThread } from '../../../workers/search-thread';
import type { Workspace } from '../../workspace';
import { PageOutcome, type PageEditor } from '../outcome';
import type { ListedHit, Results } from './results';
import { RunningSearch } from './running-search';
import { filesIn, type ScopeContext } from './scope';

/** What search needs of the editor that shows it. */
export interface SearchEditor extends PageEditor {
  surroundings(): ScopeContext;
  /** Shows a match in its file and its tree. Without one, takes the mark off the last. */
  point(result?: ListedHit): Promise<void>;
  saveRule(pattern: string): Promise<void>;
  export(tsv: string): Promise<void>;
}

/** Answers the search view, and keeps the last search with its results. */
export class SearchSession implements Presenter<'search'> {
  private readonly thread: SearchThread;
  private current: RunningSearch | SearchState = { kind: 'idle' };
  private cancellation = new AbortController();
  private readonly outcome: PageOutcome;
  private summons = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly page: Page<'search'>,
    private readonly editor: SearchEditor,
  ) {
    this.thread = searchThread(workspace.host.installation);
    this.outcome = new PageOutcome(workspace, editor, () => this.tell());
  }

  async receive(request: FromSearchView): Promise<PageReply> {
    const { editor, current, outcome } = this;
    // A search takes long, and a dialog may stay open, so these hold up no other request.
    if (request.type === 'search') await this.search(request.form);
    if (request.type === 'saveRule') await editor.saveRule(request.pattern);
    if (request.type === 'export' && current instanceof RunningSearch)
      await editor.export(await current.results.tsv());
    return outcome.act(() => this.carryOut(request));
  }

  /** The user has called for the view. */
  summon(): void {
    this.summons++;
    this.tell();
  }

  dispose(): void {
    this.cancellation.abort();
    this.outcome.dispose();
    void this.thread.stop();
  }

  private async carryOut(request: FromSearchView): Promise<void> {
    const { editor, current } = this;
    const results = current instanceof RunningSearch ? current.results : undefined;
    switch (request.type) {
      case 'cancel':
        return this.cancellation.abort();
      case 'replace':
        return results && this.replace(results);
      case 'undo':
      case 'redo':
      case 'save':
        return this.outcome.carryOut(request);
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
    }
  }

  /** Rejects if it is cancelled before it has results. */
  private async search(form: SearchForm): Promise<void> {
    this.cancellation.abort();
    this.outcome.tell('');
    const { signal } = (this.cancellation = new AbortController());
    this.show({ kind: 'message', message: 'Searching…' });

    const { pattern, keys, commands, scope } = form;
    const texts = { pattern, keys, commands: commands.trim() === '' ? undefined : commands };
    const search = await this.thread.call('read', texts, signal);
    signal.throwIfAborted();
    if ('message' in search) return this.show({ kind: 'problem', problem: search });
    const files = await filesIn(
      this.workspace,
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

    const running = new RunningSearch(this.workspace, this.thread, form, search, files, signal);
    this.show(running);
    await running.complete();
  }

  private async replace(results: Results): Promise<void> {
    const { current } = this;
    this.show({ kind: 'message', message: 'Replacing…' });
    const { patches, leftOut } = await results.patches();
    const transaction = { title: 'the replacement', changes: patches, scope: 'listed' } as const;
    this.show((await this.outcome.commit(transaction, leftOut)) ? { kind: 'idle' } : current);
  }

  private show(current: RunningSearch | SearchState): void {
    this.current = current;
    void this.editor.point();
    this.tell();
  }

  private tell(): void {
    const { current, summons, outcome } = this;
    const state = current instanceof RunningSearch ? current.shown() : current;
    this.page.post({ type: 'state', state, outcome: outcome.shown, summons });
  }
}
