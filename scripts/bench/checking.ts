import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { costOfBuild } from '../measuring/command';
import { dataText } from '../measuring/data';
import type { Measurement } from '../measuring/measurement';
import { temporaryFolder } from '../workbench/folders';

const TREEBANKS = ['test/fi_tdt', 'train/en_ewt'];

/** A default `check` with nothing stored, and again after one edit. TREEBANK_LENS_EARLIER may name a built checkout to beat. */
export function benchChecking(): Measurement[] {
  const earlier = process.env.TREEBANK_LENS_EARLIER;
  return TREEBANKS.flatMap((name) => {
    process.env.XDG_CACHE_HOME = temporaryFolder();
    const [text, file] = [
      dataText(`base/${name}.conllu.gz`),
      join(temporaryFolder(), `${name.split('/')[1]}.conllu`),
    ];
    const row = (what: string, build: string, content: string): Measurement => {
      writeFileSync(file, content);
      return {
        name: `${name}: ${what}`,
        value: costOfBuild(build, ['check', file]).seconds,
        unit: 'CPU s',
      };
    };
    return [
      row('the first check', '.', text),
      row('again, after one edit', '.', text.replace('\tnsubj\t', '\tobj\t')),
      ...(earlier ? [row('the earlier build', earlier, text)] : []),
    ];
  });
}
