/** Fixed before any result was seen. Each has two to four edges, and asks nothing of the words but tags. */
export const EXTRACTION_PATTERNS: Readonly<Record<string, string>> = {
  'subject, verb, object': 'V -[nsubj]-> S; V -[obj]-> O',
  'passive with an oblique': 'V -[nsubj:pass]-> S; V -[1=obl]-> N; N -[case]-> P',
  'verb, object, oblique': 'V -[obj]-> O; V -[1=obl]-> N; N -[case]-> P',
  'object with a prepositional modifier': 'V -[obj]-> O; O -[nmod]-> N; N -[case]-> P',
  'copular clause': 'A -[nsubj]-> S; A -[cop]-> C',
  'reported clause': 'V -[nsubj]-> S; V -[ccomp]-> W; W -[1=nsubj]-> T',
  'control with an object': 'V -[nsubj]-> S; V -[xcomp]-> W; W -[obj]-> O',
  'relative clause': 'N -[acl:relcl]-> V; V -[1=nsubj]-> S',
  'coordinated verbs': 'V [upos=VERB]; V -[nsubj]-> S; V -[conj]-> W; W -[obj]-> O',
  'adverbial clause': 'V -[advcl]-> W; W -[mark]-> M; W -[1=nsubj]-> S',
  'who did what where': 'V -[nsubj]-> S; V -[obj]-> O; V -[1=obl]-> N; N -[case]-> P',
  'two prepositional modifiers': 'A -[nmod]-> B; B -[case]-> P; B -[nmod]-> C; C -[case]-> Q',
};
