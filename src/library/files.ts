import type { Inputs } from '../service/inputs';
import type { Treebank } from '../service/state/treebank';

/** The files that a caller has opened. The service changes them in memory, until `save`. */
export interface OpenFiles extends Pick<Inputs, 'nameOf'> {
  readonly treebanks: readonly Treebank[];
}

export async function openFiles(inputs: Inputs, paths: readonly string[]): Promise<OpenFiles> {
  const treebanks: Treebank[] = [];
  for (const files of await inputs.treebanks(paths))
    treebanks.push((await inputs.hold(files, (file) => file.rawBlocks())).treebank);
  return { treebanks, nameOf: inputs.nameOf };
}
