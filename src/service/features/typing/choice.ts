/** Something that could be written in a cell. A list of them is in the order to show. */
export interface CellChoice {
  readonly text: string;
  /** Shown, and found by typing, instead of the text. */
  readonly name?: string;
  readonly description?: string;
  readonly guideline?: string;
  readonly kind: 'word' | 'label' | 'feature';
}
