import { applyEdits } from '../../src/conllu/edits';
import { readSentence } from '../../src/conllu/read';
import { reattach } from '../../src/enhanced/follow';
import { EnhancedHabits } from '../../src/enhanced/habits';
import type { Sentence } from '../../src/conllu/sentence';
import { annotatedSentence } from '../../src/drawing/annotated-sentence';
import { draw } from '../../src/drawing/draw';
import { annotationDiagram, withNotes, withPins } from '../../src/drawing/sentence-diagrams';
import { svgElements } from '../../src/drawing/svg-elements';
import { unplaced, type Analyzer } from '../../src/workers/analyzer';
import { Workbench } from '../../test/support/workbench';
import { bundledModel, dataSentences, dataText, withModel } from '../measuring/data';
import { secondsOf, spreadRows, type Measurement } from '../measuring/measurement';
import { LARGE_FILE_SETTINGS } from '../measuring/extension-host';

const WORDS = 40;
const PRESSES = 30;

/** From an edit or a pin to a 40-word sentence at the top of English EWT train, redrawn with its new probabilities. */
export async function benchEditing(): Promise<Measurement[]> {
  const sentences = dataSentences('base/test/en_ewt.conllu.gz');
  const long = sentences.filter(({ words }) => words.length === WORDS);
  const cpuTimes = await withModel(
    await bundledModel(),
    (analyzer) => editEveryWord(analyzer, long),
    1,
  );
  return [
    ...spreadRows('edit, pin, analyse and lay out, CPU', cpuTimes),
    ...(await inWorkbench(long[0])),
  ];
}

/** All but VS Code and the browser. Unlike the editor's worker, this one runs the encoder each time. */
async function editEveryWord(
  analyzer: Analyzer,
  sentences: readonly Sentence[],
): Promise<number[]> {
  const times: number[] = [];
  for (const sentence of sentences) {
    for (const [index, row] of sentence.words.entries()) {
      const pin = { word: index + 1, head: Number(row.head), deprel: 'dep' };
      const { cpu } = await secondsOf(async () => {
        const { edits } = reattach(sentence, [pin], EnhancedHabits.of([sentence]));
        const edited = readSentence(applyEdits(sentence.source, edits));
        const [outcome] = await analyzer.run(
          'inspectPinned',
          { pins: [pin], detail: 'words' },
          unplaced([edited]),
        );
        if ('skipped' in outcome) throw new Error(outcome.skipped);
        const shown = annotatedSentence(edited);
        const diagram = withPins(annotationDiagram(shown, outcome.result.words), [pin]);
        svgElements(draw(withNotes(diagram, shown, ['upos']), 'auto', { width: 500 }));
      });
      times.push(1000 * cpu);
    }
  }
  // The first sentence loads the model and warms up the compiler.
  return times.slice(WORDS);
}

async function inWorkbench(timed: Sentence): Promise<Measurement[]> {
  const workbench = await Workbench.start({
    files: { 'a.conllu': timed.source + dataText('base/train/en_ewt.conllu.gz') },
    settings: LARGE_FILE_SETTINGS,
  });
  try {
    await workbench.open('a.conllu');
    await workbench.goTo(timed.words[0].line + 1);
    await workbench.run('Treebank Lens: Edit Tree in Inspector');
    await workbench.panel.locator('.status', { hasText: 'entropy' }).waitFor();
    // Until the rest of the file is analysed, the status bar counts it.
    while (/\d%/.test(await workbench.statusBar())) await workbench.page.waitForTimeout(1000);
    await workbench.panel.locator('.word-list').focus();
    const [pins] = await timeKey(workbench, 'p', 1);
    await workbench.page.keyboard.press('Shift+P');
    // An edit is drawn before VS Code makes it, and again when it has.
    const [edits, written] = await timeKey(workbench, 'Delete', 2);
    return [
      ...spreadRows('pin, key to redrawn panel', pins),
      ...spreadRows('edit, key to redrawn panel', edits),
      ...spreadRows('edit, key to the panel’s drawing of the written text', written),
    ];
  } finally {
    await workbench.close();
  }
}

/** Runs in the panel, and times a key until each analysis that it starts has been drawn. */
const TIMER = `(drawings) => {
  const times = [];
  window.redrawn = new Promise((resolve) => {
    document.addEventListener('keydown', ({ timeStamp }) => {
      window.addEventListener('message', async function onMessage({ data }) {
        if (!data.some(({ analysis }) => analysis?.status === 'done')) return;
        // Preact renders in a microtask, which is ahead of this one.
        await null;
        if (document.querySelector('.status').ariaBusy !== 'false') throw new Error('Not drawn.');
        document.querySelector('.picture').getBoundingClientRect();
        if (times.push(performance.now() - timeStamp) < drawings) return;
        window.removeEventListener('message', onMessage);
        resolve(times);
      });
    }, { once: true, capture: true });
  });
}`;

/** Presses a key on one word after another. Wall time, up to the new picture's layout. */
async function timeKey(
  { page, panel }: Workbench,
  key: string,
  drawings: number,
): Promise<number[][]> {
  const body = panel.locator('body');
  const times = Array.from({ length: drawings }, (): number[] => []);
  await page.keyboard.press('Home');
  for (let press = 0; press < PRESSES; press++) {
    await page.waitForTimeout(500);
    await body.evaluate(`(${TIMER})(${drawings})`);
    await page.keyboard.press(key);
    const drawn = await body.evaluate<number[], undefined>('window.redrawn', undefined);
    drawn.forEach((time, index) => times[index].push(time));
    await page.keyboard.press('ArrowDown');
  }
  return times;
}
