import { indexAt } from '../../conllu/document';
import { lineStarts } from '../../conllu/lines';
import { readLayout, readSentence, splitSentences } from '../../conllu/read';
import { universalPart } from '../../conllu/sentence';
import { isCode, NOT_PARSED, ONCE_IN_A_FILE } from '../../conllu/validation';
import { SCHEME_SAMPLE_SIZE, schemeOf } from '../../conllu/validation/scheme';
import { UNIVERSAL_RELATIONS } from '../../conllu/vocabulary';
import type { Finding } from '../finding';
import { RELEASE_CODES } from '../release/codes';
import { Clashes, isClash, type Blamed } from './clashes';
import { grouped, originsOf, type Origin, type Passage, type PlacedPassage } from './origins';
import { broughtByChange, markedText, without, type Retrospect, type Sighting } from './sightings';

/** A file at the revision, with the findings of the checks that read across sentences. */
export class FormerFile {
  readonly passages: readonly Passage[];
  readonly sightings: ReadonlyMap<Passage, readonly Sighting[]>;
  readonly ofFile: readonly Sighting[];
  readonly isUd: boolean;

  constructor(text: string, findings: readonly Finding[]) {
    const placed = passagesOf(text);
    const sightings = sighted(placed, findings);
    this.passages = placed.map(({ sentence }) => sentence);
    this.sightings = grouped(sightings, ({ passage }) => [passage]);
    this.ofFile = sightings.filter(({ finding }) => isOfFile(finding));
    this.isUd = areUd(this.passages.slice(0, SCHEME_SAMPLE_SIZE));
  }
}

/** Tells the findings that a change has brought from those that were there before. Files go by their addresses. */
export class Novelty {
  private readonly origins: ReadonlyMap<Passage, Origin>;
  private readonly formerSightings: ReadonlyMap<Passage, readonly Sighting[]>;
  private readonly clashes: Clashes;
  private readonly sources = new Map<string, FormerFile[]>();

  constructor(
    private readonly before: ReadonlyMap<string, FormerFile>,
    private readonly after: ReadonlyMap<string, readonly PlacedPassage[]>,
  ) {
    this.origins = originsOf(
      new Map([...before].map(([uri, { passages }]) => [uri, passages])),
      new Map([...after].map(([uri, placed]) => [uri, placed.map(({ sentence }) => sentence)])),
    );
    this.formerSightings = new Map([...before.values()].flatMap(({ sightings }) => [...sightings]));
    this.clashes = new Clashes(after, this.origins, this.formerSightings);
  }

  /** Such a file is still UD, though damage may make it look like another scheme. */
  wasUd(uri: string): boolean {
    const former = this.formerFilesOf(uri);
    return former.length > 0 && former.every(({ isUd }) => isUd);
  }

  /** What a file's changed sentences were. */
  replacedIn(uri: string): Passage[] {
    return (this.after.get(uri) ?? []).flatMap(({ sentence }) => {
      const origin = this.origins.get(sentence);
      return origin && !origin.isUnchanged ? origin.passages : [];
    });
  }

  /** @param findings Of one file. A sentence's findings with one code must come in one call. */
  newAmong<Found extends Finding>(
    uri: string,
    findings: readonly Found[],
    retrospect?: Retrospect,
  ): Blamed<Found>[] {
    const sightings = sighted(this.after.get(uri) ?? [], findings);
    if (sightings.length === 0) return [...findings];
    const unexplained = [...grouped(sightings, ({ passage }) => [passage])].flatMap(
      ([passage, ofOne]) => this.newIn(passage, ofOne, retrospect),
    );
    // What is reported once in a file passes to another sentence when the first changes.
    const ofFile = this.formerFilesOf(uri).flatMap(({ ofFile }) => ofFile);
    const fresh = new Set(without(unexplained, ofFile, ({ finding }) => isOfFile(finding)));
    return findings.flatMap((finding, index) => {
      const sighting = sightings[index];
      if (isClash(finding)) return this.clashes.blame(uri, sighting.passage, finding) ?? [];
      return fresh.has(sighting) ? finding : [];
    });
  }

  /** The file itself, or for a new name, those that its sentences come from. */
  private formerFilesOf(uri: string): FormerFile[] {
    const own = this.before.get(uri);
    if (own) return [own];
    const sources = this.sources.get(uri) ?? this.sourcesOf(uri);
    this.sources.set(uri, sources);
    return sources;
  }

  private sourcesOf(uri: string): FormerFile[] {
    const passages = new Set(
      this.after.get(uri)?.flatMap(({ sentence }) => this.origins.get(sentence)?.passages ?? []),
    );
    return [...this.before.values()].filter((old) => old.passages.some((one) => passages.has(one)));
  }

  private newIn(
    passage: Passage,
    sightings: readonly Sighting[],
    retrospect?: Retrospect,
  ): readonly Sighting[] {
    const origin = this.origins.get(passage);
    if (!origin) return sightings;
    const { passages, isUnchanged } = origin;
    const older = passages.flatMap((old) => this.formerSightings.get(old) ?? []);
    if (isUnchanged) {
      const acrossSentences = sightings.filter(({ finding }) => readsAcross(finding));
      return without(acrossSentences, older, ({ line }) => line, markedText);
    }
    const detected = passages.flatMap((old) =>
      sighted([{ sentence: old, line: 0 }], retrospect?.findingsOf(old) ?? []),
    );
    return broughtByChange(sightings, passages, older.concat(detected), retrospect);
  }
}

export function passagesOf(text: string): PlacedPassage[] {
  const layout = readLayout(text);
  let next = 0;
  return splitSentences(text).map((source) => {
    const line = next;
    next += lineStarts(source).length - 1;
    return { sentence: { source, layout }, line };
  });
}

/** The validator also takes for UD what has too few labels to tell, and may yet become anything. */
function areUd(passages: readonly Passage[]): boolean {
  const sample = passages.map(({ source, layout }) => readSentence(source, layout));
  const relations = sample
    .flatMap(({ words }) => words.map(({ deprel }) => universalPart(deprel)))
    .filter((relation) => relation !== '_');
  const universal = relations.filter((relation) => UNIVERSAL_RELATIONS.has(relation));
  return (
    ['ud', 'conllu-plus'].includes(schemeOf(sample).name) && 2 * universal.length > relations.length
  );
}

/** The validator and the release check run on the whole of the former files. Detectors see a sentence at a time. */
function readsAcross({ code }: Finding): boolean {
  return isCode(code) || RELEASE_CODES.includes(code);
}

/** Reported once, at the first place that shows it. */
function isOfFile({ code, message }: Finding): boolean {
  if (code === 'invalid-head') return message.startsWith(NOT_PARSED);
  return code === 'byte-order-mark' || (isCode(code) && ONCE_IN_A_FILE.has(code));
}

function sighted(placed: readonly PlacedPassage[], findings: readonly Finding[]): Sighting[] {
  return (placed.length > 0 ? findings : []).map((finding) => {
    const { sentence, line } = placed[indexAt(placed, finding.line)];
    return { finding, passage: sentence, line: finding.line - line };
  });
}
