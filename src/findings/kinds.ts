/** What a reviewer calls each kind of finding that has a place in the queue, by its code. */
export const KIND_NAMES: ReadonlyMap<string, string> = new Map([
  ['unlikely-attachment', 'Attachments'],
  ['unlikely-subtype', 'Subtypes'],
  ['unlikely-tag', 'UPOS'],
  ['unlikely-features', 'Features'],
  ['unlikely-lemma', 'Lemmas'],
  ['unlikely-xpos', 'XPOS'],
  ['inconsistent-annotation', 'Repeats'],
  ['mixed-scripts', 'Letters'],
]);
