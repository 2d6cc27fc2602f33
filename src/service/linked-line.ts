/** A line of a report in plain text. */
export interface LinkedLine<Target> {
  readonly text: string;
  /** What a click on the line's first characters leads to. */
  readonly link?: { readonly length: number; readonly target: Target };
}
