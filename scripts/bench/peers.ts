import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { wordCount, type Sentence } from '../../src/conllu/sentence';
import { Backend } from '../../src/model/numeric/backend';
import { seededRandom } from '../../src/trees/random';
import { timedInShell } from '../measuring/command';
import { installation } from '../measuring/data';
import { secondsOf, type Measurement } from '../measuring/measurement';
import { temporaryFolder } from '../workbench/folders';

/** UDPipe 1 with its default network, on one thread. How long it has learned does not change its speed. */
export class UdPipe {
  private readonly folder = temporaryFolder();
  private readonly model = join(this.folder, 'model');

  constructor(private readonly program: string) {}

  /** In words a second. It leaves the model for `parsingSpeed`. */
  async trainingSpeed(sentences: readonly Sentence[]): Promise<number> {
    const options = ['--train', '--tokenizer=none', '--tagger=none', '--parser=iterations=1'];
    return wordCount(sentences) / (await this.seconds(options, sentences));
  }

  /** In words a second, without the time to load the model. */
  async parsingSpeed(sentences: readonly Sentence[], ...options: string[]): Promise<number> {
    const loading = await this.seconds(['--parse'], []);
    return (
      wordCount(sentences) / ((await this.seconds(['--parse', ...options], sentences)) - loading)
    );
  }

  private async seconds(options: string[], input: readonly Sentence[]): Promise<number> {
    const path = join(this.folder, 'input.conllu');
    writeFileSync(path, input.map(({ source }) => source).join(''));
    const run = (): unknown =>
      execFileSync(this.program, [...options, this.model, path], { stdio: 'ignore' });
    return (await secondsOf(run)).wall;
  }
}

/** A Python program that is run from its source. */
export class PythonPeer {
  private constructor(
    readonly name: string,
    private readonly script: string,
  ) {}

  /** From a checkout of udapi/udapi-python. */
  static udapi(): PythonPeer | undefined {
    const folder = process.env.TREEBANK_LENS_UDAPI;
    return folder ? new PythonPeer('udapi', join(folder, 'bin', 'udapy')) : undefined;
  }

  /** From a checkout of UniversalDependencies/tools. It needs udapi. */
  static validator(): PythonPeer | undefined {
    const folder = PythonPeer.udapi() && process.env.TREEBANK_LENS_UD_TOOLS;
    return folder
      ? new PythonPeer('the official validator', join(folder, 'validate.py'))
      : undefined;
  }

  /**
   * Of the CPU, start-up included.
   * @param proof What it prints only if it has done its work.
   */
  seconds(args: readonly string[], proof: RegExp): number {
    const { PYTHONPATH, TREEBANK_LENS_UDAPI } = process.env;
    const { seconds, output } = timedInShell(
      'python3 "$@" 2>&1 | tail -n 20',
      [this.script, ...args],
      {
        ...process.env,
        PYTHONPATH: [TREEBANK_LENS_UDAPI, PYTHONPATH].filter(Boolean).join(delimiter),
      },
    );
    if (!proof.test(output)) throw new Error(`${this.name} failed: ${output}`);
    return seconds;
  }
}

const [ROWS, DEPTH, COLUMNS] = [32, 256, 512];

/** The product that takes most of the network's time, by the kernels and in plain JavaScript. */
export async function productRows(): Promise<Measurement[]> {
  const backend = new Backend(await installation.kernels());
  const [left, right, target] = [
    backend.zeros(ROWS, DEPTH),
    backend.zeros(DEPTH, COLUMNS),
    backend.zeros(ROWS, COLUMNS),
  ];
  const [a, b, c] = [left, right, target].map((matrix) => backend.floats(matrix));
  const random = seededRandom(0);
  for (const values of [a, b]) values.set(values.map(() => random() - 0.5));
  const packed = backend.packColumns(right);

  const plainProduct = (): void => {
    for (let row = 0; row < ROWS; row++) {
      for (let inner = 0; inner < DEPTH; inner++) {
        const factor = a[row * DEPTH + inner];
        for (let column = 0; column < COLUMNS; column++)
          c[row * COLUMNS + column] += factor * b[inner * COLUMNS + column];
      }
    }
  };
  const speedOf = async (
    name: string,
    times: number,
    product: () => void,
  ): Promise<Measurement> => {
    const repeat = (): void => Array.from({ length: times }).forEach(product);
    repeat();
    const value = (2 * ROWS * DEPTH * COLUMNS * times) / (await secondsOf(repeat)).cpu / 1e9;
    return { name: `Matrix product, ${name}`, value, unit: 'billion operations a CPU second' };
  };
  return [
    await speedOf('kernels', 4000, () => backend.addMatrixProduct(target, left, packed)),
    await speedOf('plain JavaScript', 100, plainProduct),
  ];
}
