import { AnnotationTrees } from '../../compare/annotation-trees';
import { Annotations, annotationsIn, type Annotation } from '../../compare/annotations';
import { ConlluDocument } from '../../conllu/document';
import { splitLines, withoutByteOrderMark } from '../../conllu/lines';
import type { Host } from '../../host/host';
import { nameOf, pathOf, withPath, type Uri } from '../../host/uri';
import { decodeTreebank } from '../../storage/encoding';
import { loadExternalScores } from '../../storage/external-score-files';
import { InputError } from '../../storage/input-error';
import { importedSource, type Source } from '../../workers/source';
import type { TreebankFile } from './treebank';

/**
 * The user's choice for a file: the model, another parser's file, or annotations in CoNLL-U. Without
 * one, a file beside it is used.
 */
export type SourceChoice =
  'model' | (Uri & {}) | { readonly version: 1; readonly annotations: readonly Uri[] } | undefined;

/** Finds and reads the output of other parsers, for the files that are open in an editor. */
export class ExternalScores {
  private loaded = new WeakMap<TreebankFile, Promise<Source | undefined>>();
  /** An untitled document's name will be another's tomorrow, so its choice is not stored. */
  private readonly passingChoices = new WeakMap<TreebankFile, SourceChoice>();

  constructor(private readonly host: Host) {}

  /** Undefined when the file has none. Rejects with an `InputError` if it is unusable. */
  of(file: TreebankFile): Promise<Source | undefined> {
    const source = this.loaded.get(file) ?? this.load(file);
    this.loaded.set(file, source);
    return source;
  }

  async choose(file: TreebankFile, choice: SourceChoice): Promise<void> {
    if (file.isUntitled) this.passingChoices.set(file, choice);
    else await this.host.editor?.memory.update(`source:${file.uri}`, choice);
    this.forget(file);
  }

  hasAnnotations(file: TreebankFile): boolean {
    return typeof this.choiceFor(file) === 'object';
  }

  /** The files that would serve, if they are there. */
  candidatesFor(file: TreebankFile): Uri[] {
    const choice = this.choiceFor(file);
    if (typeof choice === 'object') return [...choice.annotations];
    if (choice) return choice === 'model' ? [] : [choice];
    if (!this.host.editor || !this.host.files.isStored(file.uri)) return [];
    const path = pathOf(file.uri);
    return [...new Set([path.replace(/\.[^./]*$/, ''), path])].flatMap((stem) =>
      ['scores', 'trees'].map((kind) => withPath(file.uri, `${stem}.${kind}.jsonl`)),
    );
  }

  /** Without a file, forgets them all. */
  forget(file?: TreebankFile): void {
    if (file) this.loaded.delete(file);
    else this.loaded = new WeakMap();
  }

  private choiceFor(file: TreebankFile): SourceChoice {
    return this.passingChoices.get(file) ?? this.host.editor?.memory.get(`source:${file.uri}`);
  }

  private async load(file: TreebankFile): Promise<Source | undefined> {
    if (this.hasAnnotations(file)) {
      const annotations = await readAnnotations(this.host, this.candidatesFor(file));
      const name = annotations.annotators.map((annotator) => annotator.name).join(', ');
      return importedSource(new AnnotationTrees(annotations), name);
    }
    const { files } = this.host;
    // The user may choose while a file is being looked for, and that does not make it the chosen one.
    const isChosen = this.choiceFor(file) !== undefined;
    for (const uri of this.candidatesFor(file)) {
      if (!isChosen && !(await files.stat(uri))) continue;
      const name = nameOf(uri);
      const text = decodeTreebank(await files.read(uri), name);
      const lines = splitLines(withoutByteOrderMark(text));
      const kind = /"trees"\s*:/.test(text) ? 'trees' : 'scores';
      return importedSource(await loadExternalScores(name, kind, lines), name);
    }
    return undefined;
  }
}

/** With their unsaved changes. An annotator goes by a file's name, or by its path if names repeat. */
export async function readAnnotations(
  { files, editor }: Host,
  uris: readonly Uri[],
): Promise<Annotations> {
  const areDistinct = new Set(uris.map(nameOf)).size === uris.length;
  const annotations: Annotation[] = [];
  for (const uri of uris) {
    const path = files.describe(uri);
    const text = editor?.unsavedText(uri) ?? decodeTreebank(await files.read(uri), path);
    const { sentences } = new ConlluDocument(text);
    if (sentences.length === 0) throw new InputError(path, 'this file has no sentences');
    annotations.push(...annotationsIn(areDistinct ? nameOf(uri) : path, sentences));
  }
  return new Annotations(annotations);
}
