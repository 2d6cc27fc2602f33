import type { PlacedSentence } from '../conllu/sentence';
import type { Uri } from './uri';

/** How the paths that a command or a script is given lead to files. `-` is standard input. */
export interface Paths {
  uriOf(path: string): Uri;
  /**
   * The files meant by some paths, each real file once. A folder stands for the treebank files below it.
   * @param excluded Files and folders to leave out.
   * @param isLeftOut Is asked of each file, with the path that led to it.
   */
  find(
    paths: readonly string[],
    excluded?: readonly string[],
    isLeftOut?: (file: string, path: string) => Promise<boolean>,
  ): Promise<string[]>;
  /** Every block of a file, wordless ones too, so that the sources add up to the text. */
  blocks(path: string): AsyncGenerator<PlacedSentence>;
}
