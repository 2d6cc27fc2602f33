import { parsed } from '../../src/workers/plain-text';
import { bundledModel, dataSentences, withModel } from '../measuring/data';
import { secondsOf, type Measurement } from '../measuring/measurement';
import { rawText } from '../measuring/raw-text';

const COPIES = 16;

/** From the raw text of English EWT dev to tagged trees, on one analysis thread. */
export async function benchText(): Promise<Measurement[]> {
  const text = rawText(dataSentences('base/dev/en_ewt.conllu.gz'));
  return withModel(
    await bundledModel(),
    async (analyzer) => {
      let words = 0;
      const parse = async (copies: number): Promise<number> => {
        let peak = (words = 0);
        for await (const { sentence, number } of parsed(
          analyzer,
          new Array<string>(copies).fill(text),
        )) {
          words += sentence.words.length;
          if (number % 100 === 0) peak = Math.max(peak, process.memoryUsage.rss() / 2 ** 20);
        }
        return peak;
      };
      // The first pass loads the model and compiles the code.
      await parse(1);
      const rows: Measurement[] = [];
      for (const copies of [COPIES / 4, COPIES]) {
        let peak = 0;
        const { cpu } = await secondsOf(async () => (peak = await parse(copies)));
        const size = `${words.toLocaleString('en')} words`;
        rows.push(
          { name: `Parsing raw text, ${size}`, value: words / cpu, unit: 'words a CPU second' },
          { name: `Peak memory, ${size}`, value: peak, unit: 'MB' },
        );
      }
      return rows;
    },
    1,
  );
}
