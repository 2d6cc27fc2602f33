import { nodeHost } from '../../src/host/node/host';
import { uriOfPath } from '../../src/host/uri';
import type { LexiconQuery, ToLexiconView } from '../../src/protocol/lexicon-messages';
import { LexiconBrowser } from '../../src/service/pages/lexicon/browser';
import { Workspace } from '../../src/service/workspace';
import { DATA, installation } from '../measuring/data';
import { secondsOf, type Measurement } from '../measuring/measurement';

const QUERY: LexiconQuery = { filter: '', by: 'form', order: 'count', groups: 100, lines: 100 };

/** From a request to the service's answer, in all of English EWT. */
export async function benchLexicon(): Promise<Measurement[]> {
  const uris = ['train', 'dev', 'test'].map((part) =>
    uriOfPath(`${DATA}/base/${part}/en_ewt.conllu.gz`),
  );
  const workspace = new Workspace(nodeHost(installation));
  let shown: ToLexiconView | undefined;
  let firstEntries: number | undefined;
  const open = (): LexiconBrowser =>
    new LexiconBrowser(
      workspace,
      {
        post(message) {
          shown = message;
          if (message.type === 'lexicon') firstEntries ??= performance.now();
        },
        isShown: true,
      },
      {
        open: async () => {},
        save: async () => {},
        onDidSave: () => ({ dispose() {} }),
      },
      { key: uris[0], name: 'English EWT', uris },
    );
  const rows: Measurement[] = [];
  const time = async (name: string, browser: LexiconBrowser, asked = {}): Promise<void> => {
    const query = { ...QUERY, ...asked };
    const { cpu } = await secondsOf(() => browser.receive({ type: 'ask', query }));
    if (shown?.type !== 'lexicon') throw new Error(shown?.message);
    rows.push({ name: `CPU time to ${name}`, value: 1e3 * cpu, unit: 'ms' });
  };

  const start = performance.now();
  await time('read and count files that are not in memory', open());
  rows.push({
    name: 'Until their first entries',
    value: (firstEntries ?? NaN) - start,
    unit: 'ms',
  });
  const browser = open();
  await time('open the lexicon when they are', browser);
  const chosen = shown?.type === 'lexicon' ? shown.groups[0].rows[0] : undefined;
  await time('filter it', browser, { filter: 'mo NOUN' });
  await time('list the commonest entry’s words', browser, { chosen });
  await time('group it by lemma', browser, { by: 'lemma' });
  await workspace.close();
  return rows;
}
