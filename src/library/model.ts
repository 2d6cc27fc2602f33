import { fileURLToPath } from 'node:url';
import { NodeInstallation } from '../host/node/installation';
import { DEFAULT_SETTINGS } from '../inference/scored-sentence';
import { loadModel } from '../host/node/model-files';
import { Analyzer, type AnalysisPool } from '../workers/analyzer';
import { modelSource } from '../workers/source';
import { checkType } from './arguments';

/** `src/library` and `dist/library` lie equally deep. */
export const installation = new NodeInstallation(fileURLToPath(new URL('../..', import.meta.url)));

/** With the command line's default settings. */
export async function analyzerOf(
  pool: AnalysisPool,
  model = installation.bundledModel,
): Promise<Analyzer> {
  checkType('The model’s path', model, 'string');
  return new Analyzer(pool, modelSource(await loadModel(model)), DEFAULT_SETTINGS);
}
