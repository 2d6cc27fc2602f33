import type { SearchForm } from '../../src/protocol/search-messages';

export type ExampleSearch = Pick<SearchForm, 'pattern'> & Partial<Omit<SearchForm, 'scope'>>;

export const EXAMPLES: Readonly<Record<string, ExampleSearch>> = {
  'Verbs with a subject and an object': {
    pattern: 'pattern {\n  V [upos=VERB];\n  V -[nsubj]-> S;\n  V -[obj]-> O\n}',
    keys: 'V.lemma',
  },
  'Obliques, by preposition': {
    pattern: 'pattern {\n  e: V -[1=obl]-> N;\n  N -[case]-> P\n}',
    keys: 'P.lemma, e.label',
  },
  'Subjects that differ from their verb in number': {
    pattern: 'pattern {\n  V -[1=nsubj]-> S;\n  V.Number <> S.Number\n}\nwithout { S -[conj]-> * }',
  },
  'Passive subjects without a passive auxiliary': {
    pattern: 'pattern { V -[nsubj:pass]-> S }\nwithout { V -[aux:pass]-> * }',
  },
  'Crossing edges': {
    pattern: 'pattern {\n  e: A -> B;\n  f: C -> D;\n  e >< f;\n  B << D\n}',
    keys: 'e.label, f.label',
  },
  'Probably oblique, but not annotated so': {
    pattern: 'pattern {\n  V -[1=obl]-> N;\n  N -[case]-> P\n}',
    target: 'unannotated',
    threshold: 0.5,
  },
  'Annotated as a noun’s modifier, but improbable': {
    pattern: 'pattern { H -[1=nmod]-> N }',
    target: 'improbable',
    threshold: 0.1,
  },
  'Replace: give passive verbs Voice=Pass': {
    pattern: 'pattern {\n  V [upos=VERB, !Voice];\n  V -[aux:pass]-> *\n}',
    commands: 'V.Voice = Pass',
  },
};
