import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { languageOfFile } from '../../src/conllu/validation/language';
import { replaceFile } from '../../src/host/node/writing';
import { adapt } from '../../src/training/adaptation';
import { allCores, bundledModel, DATA, dataSentences } from './data';
import { LaterRelease } from './later-release';

// Old releases of 16 treebanks, each beside a later one with the same words.

/** Every setting was chosen on these, and every weight fitted. */
export const TUNING = 'da_ddt en_gum et_ewt ga_idt gv_cadhan orv_rnc pcm_nsc ru_taiga'.split(' ');
export const HELD_OUT =
  'af_afribooms el_gdt fr_sequoia hu_szeged is_modern it_vit lv_lvtb tr_imst'.split(' ');

export function oldRelease(name: string): string {
  return join(DATA, `history/${name}.conllu.gz`);
}

export function laterRelease(name: string): LaterRelease {
  return new LaterRelease(
    dataSentences(oldRelease(name)),
    dataSentences(`history/${name}.later.conllu.gz`),
  );
}

/** The path of a treebank's adapted model in a folder. If it is not there, it is made. */
export async function adaptedModel(name: string, folder: string): Promise<string> {
  const [path, file] = [join(folder, `${name}.model`), oldRelease(name)];
  if (!existsSync(path)) {
    const plan = { language: languageOfFile(file) };
    const adapted = await adapt(await bundledModel(), dataSentences(file), allCores, plan);
    await replaceFile(path, adapted, null);
  }
  return path;
}
