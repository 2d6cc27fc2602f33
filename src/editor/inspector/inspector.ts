import * as vscode from 'vscode';
import type { Analysis, FromPanel, PanelAction, ToPanel, View } from '../../protocol/messages';
import { isAbort } from '../../workers/pool';
import { APPLY_COMMAND, applyRequest } from '../attachments/apply';
import { commandId } from '../commands';
import type { Lens } from '../lens';
import { Delayed } from '../pacing';
import type { Spot } from '../state/treebank-file';
import type { Calibrations } from './calibrations';
import { loadPage } from './page';
import { inTreebankLabels, overviewOf, shownPaths, shownSentence, shownSource } from './shown';

/** Keeps the panel in step with the cursor and the text, and carries out what it asks for. */
export class Inspector {
  private spot: Spot | undefined;
  private revision = 0;
  private view: View = 'tree';
  private requestedView: View | undefined;
  private isReady = false;
  private analysing = new AbortController();
  /** The last message of each type, so that an unchanged part is not sent again. */
  private readonly sent = new Map<ToPanel['type'], string>();
  private readonly follow = new Delayed(10, () => this.showSentence());
  private readonly refresh = new Delayed(100, () => this.showContext());
  private readonly overview = new Delayed(700, () => this.showOverview());

  constructor(
    private readonly lens: Lens,
    readonly panel: vscode.WebviewPanel,
    private readonly calibrations: Calibrations,
  ) {
    const subscriptions = vscode.Disposable.from(
      this.follow,
      this.refresh,
      this.overview,
      panel.webview.onDidReceiveMessage((message: FromPanel) => this.receive(message)),
      // A hidden webview is destroyed. It says when it is back.
      panel.onDidChangeViewState(() => (this.isReady &&= panel.visible)),
      lens.cursor.onDidMove(this.follow.soon),
      lens.overlays.onDidChange(this.follow.soon),
      lens.sources.onDidChange(() => void Promise.all([this.showContext(), this.analyse()])),
      lens.background.onDidProgress(() =>
        [this.refresh, this.overview].forEach(({ soon }) => soon()),
      ),
      // The treebank's subtypes are known only once its files have been counted.
      lens.files.onDidRegroup(() => void this.analyse()),
      calibrations.onDidChange(this.refresh.soon),
    );
    panel.onDidDispose(() => {
      this.isReady = false;
      this.analysing.abort();
      subscriptions.dispose();
    });
    panel.iconPath = vscode.Uri.joinPath(lens.context.extensionUri, 'media', 'icon.png');
    loadPage(panel.webview, lens.context.extensionUri);
  }

  showView(view: View): void {
    if (this.isReady) void this.panel.webview.postMessage({ type: 'view', view } satisfies ToPanel);
    else this.requestedView = view;
  }

  private async receive(message: FromPanel): Promise<void> {
    if (message.type === 'ready') return this.start(message);
    if (message.type === 'run') return this.run(message.action);
    if (message.type === 'showView') {
      this.view = message.view;
      return this.showOverview();
    }

    // What was aimed at an earlier sentence, or an earlier version of it, must not touch this one.
    this.showSentence();
    const { spot, lens } = this;
    if (!spot || ('revision' in message && message.revision !== this.revision)) return;
    switch (message.type) {
      case 'goToSentence': {
        const placed = spot.file.document.sentences[message.number - 1];
        return placed && lens.cursor.moveTo(spot.file, placed, null, { preserveFocus: true });
      }
      case 'selectWord':
        return lens.cursor.moveTo(spot.file, spot.placed, message.word, { preserveFocus: true });
      case 'apply': {
        const { word, head, deprel } = message;
        return vscode.commands.executeCommand(
          APPLY_COMMAND,
          applyRequest(spot, { word, head, deprel }),
        );
      }
      case 'findPaths':
        return this.showPaths(spot, message.from, message.to);
      case 'setControls':
        return lens.sources.setControls(spot.file, message.controls);
    }
  }

  private async start({ view, uri }: { view: View; uri?: string }): Promise<void> {
    this.isReady = true;
    this.view = view;
    this.spot = undefined;
    this.sent.clear();
    if (this.requestedView) this.showView(this.requestedView);
    this.requestedView = undefined;
    if (uri && !this.lens.cursor.file) await this.lens.cursor.recall(vscode.Uri.parse(uri));
    this.showSentence();
  }

  private async run(action: PanelAction): Promise<void> {
    const { file } = this.spot ?? {};
    if (action === 'useFittedTemperature') {
      const calibration = file && (await this.calibrations.of(file));
      if (file && calibration?.status === 'done')
        await this.lens.sources.setControls(file, { temperature: calibration.after.temperature });
      return;
    }
    if (action === 'cancelAnalysis') {
      this.analysing.abort();
      this.showAnalysis({
        status: 'skipped',
        reason: 'The analysis was cancelled.',
        canRetry: true,
      });
    }
    await vscode.commands.executeCommand(commandId(action));
    if (action === 'retryAnalysis') await this.analyse();
  }

  private showSentence(): void {
    if (!this.isReady) return;
    const [before, spot] = [this.spot, this.lens.cursor.spot];
    this.spot = spot;
    const isNew =
      spot?.placed.sentence !== before?.placed.sentence ||
      spot?.placed.number !== before?.placed.number;
    if (isNew) this.revision++;
    this.send({
      type: 'sentence',
      sentence: spot ? shownSentence(this.lens, spot, this.revision) : null,
    });
    if (isNew) void this.analyse();
    if (spot?.file !== before?.file) {
      void this.showContext();
      this.showOverview();
    }
  }

  private async analyse(): Promise<void> {
    const { spot } = this;
    this.analysing.abort();
    if (!spot || !this.isReady) return;
    this.analysing = new AbortController();
    const { signal } = this.analysing;
    this.showAnalysis({ status: 'working' });
    const outcome = await this.lens.inspections.of(spot, signal);
    if (!outcome || signal.aborted) return;
    this.showAnalysis(
      'result' in outcome
        ? { status: 'done', inspection: inTreebankLabels(outcome.result, spot) }
        : {
            status: 'skipped',
            reason: outcome.importLine
              ? `Line ${outcome.importLine} of the import: ${outcome.skipped}`
              : outcome.skipped,
            canRetry: outcome.failed ?? false,
          },
    );
  }

  private showAnalysis(analysis: Analysis): void {
    this.post({ type: 'analysis', revision: this.revision, analysis });
  }

  /** What surrounds the sentence: its marks, the source and the calibration. */
  private async showContext(): Promise<void> {
    this.showSentence();
    const file = this.spot?.file;
    if (!file) return;
    const [source, calibration] = await Promise.all([
      shownSource(this.lens, file),
      this.calibrations.of(file),
    ]);
    if (file !== this.spot?.file) return;
    this.send({ type: 'source', source });
    this.send({ type: 'calibration', calibration });
  }

  private showOverview(): void {
    if (this.spot && this.isReady && this.view === 'sentences')
      this.post({ type: 'overview', overview: overviewOf(this.lens, this.spot.file) });
  }

  private async showPaths({ file, placed }: Spot, from: number, to: number): Promise<void> {
    const { revision, lens } = this;
    try {
      const [outcome] = await (
        await lens.sources.analyzer(file, 'foreground')
      ).run('samples', null, [placed], this.analysing.signal);
      this.post({
        type: 'paths',
        revision,
        paths: shownPaths(placed.sentence, 'result' in outcome ? outcome.result : [], from, to),
      });
    } catch (error) {
      if (!isAbort(error)) lens.sources.report(error);
    }
  }

  private send(message: ToPanel): void {
    const json = JSON.stringify(message);
    if (this.sent.get(message.type) !== json) this.post(message);
    this.sent.set(message.type, json);
  }

  private post(message: ToPanel): void {
    if (this.isReady) void this.panel.webview.postMessage(message);
  }
}
