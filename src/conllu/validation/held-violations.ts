import { detach } from './cell-cache';
import type { Violation } from './violation';

/** A treebank without features has one for every pronoun, and a stream of any length must fit in memory. */
const MOST_WARNINGS = 10_000;

type Held = readonly [file: string, violation: Violation];

/** Violations that stand or fall with the rest of a treebank, which may be in a later file. */
export class HeldViolations {
  /** Features are optional, so a treebank is asked for none until it shows one. */
  hasFeatures = false;
  /** Whether any DEPS says more than HEAD and DEPREL. */
  hasEnhancement = false;
  /** That DEPS only copies the tree, at the first sentence that has it. */
  copiedTree: Held | undefined;
  private askingForFeatures: Held[] = [];

  untilFeature(file: string, violation: Violation): void {
    if (violation.severity === 'error' || this.askingForFeatures.length < MOST_WARNINGS)
      this.askingForFeatures.push([file, { ...violation, message: detach(violation.message) }]);
  }

  /** Gives what the current file was spared so far. */
  meetFeature(file: string): Violation[] {
    this.hasFeatures = true;
    const held = this.askingForFeatures;
    this.askingForFeatures = held.filter(([name]) => name !== file);
    return held.flatMap(([name, violation]) => (name === file ? violation : []));
  }

  /** Those that stand after the last file, each with the name of its own. */
  end(): Held[] {
    const copied = this.copiedTree && !this.hasEnhancement ? [this.copiedTree] : [];
    return this.hasFeatures ? this.askingForFeatures.concat(copied) : copied;
  }
}
