/** What became of one test, or of a whole suite that has no tests to tell apart. */
export interface Outcome {
  title: string;
  status: 'passed' | 'failed' | 'skipped';
  /** The test's source file. */
  file?: string;
}

/** What the editor suite is told, as JSON in $TREEBANK_LENS_EDITOR_RUN. */
export interface EditorRun {
  /** In running order: each test file's bundle, and its source. */
  files: { bundle: string; source: string }[];
  /** Where to write the outcomes, as JSON, once the last test has run. */
  report: string;
}
