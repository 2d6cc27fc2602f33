import { AnnotationTrees } from '../compare/annotation-trees';
import { Annotations, type Annotation } from '../compare/annotations';
import { streamLines } from '../host/node/treebank-files';
import { loadTrees } from '../storage/external-score-files';
import { InputError } from '../storage/input-error';
import { importedSource, type Source } from '../workers/source';
import { describeLeftOut } from './comparing/wording';
import { say } from './output';

/** What `--trees` names: one file of samples, or any number of annotations in CoNLL-U. */
export async function treesIn(paths: readonly string[]): Promise<Source> {
  const annotations: Annotation[] = [];
  for (const name of paths) {
    const trees = await loadTrees(name, streamLines(name));
    if (Array.isArray(trees)) annotations.push(...trees);
    else if (paths.length === 1) return importedSource(trees, name);
    else throw new InputError(name, 'this is not CoNLL-U, so it must be the only --trees');
  }
  const said = new Set<string>();
  const index = new AnnotationTrees(new Annotations(annotations), (version) => {
    const message = describeLeftOut(version);
    if (!said.has(message)) say(message);
    said.add(message);
  });
  return importedSource(index, paths.join(', '));
}
