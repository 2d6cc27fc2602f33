import { BYTE_ORDER_MARK, lineEndOf, splitLines } from '../../../conllu/lines';
import type { Sentence } from '../../../conllu/sentence';
import type { Finding, Severity } from '../../../findings/finding';
import { decodeTreebank, detectEncoding, encodeText } from '../../../storage/encoding';
import { InputError } from '../../../storage/input-error';
import { Emitter } from '../../events';
import { Delayed, inSlices } from '../../pacing';
import type { TreebankFile } from '../../state/treebank';
import type { Workspace } from '../../workspace';

// On loading a file the editor drops its byte order mark, makes its line ends uniform, and puts
// U+FFFD for bytes that it cannot decode. Only the bytes on disk show any of that.

const REPLACEMENT = '\uFFFD';
const [NUL, CARRIAGE_RETURN] = [0, 13];
const PIECE_BYTES = 1 << 20;

export interface StoredFault {
  readonly code: 'byte-order-mark' | 'non-unix-newline' | 'invalid-encoding';
  readonly message: string;
  readonly severity: Severity;
  /** Counted from 0. */
  readonly line: number;
  /** Whether saving would destroy what the editor could not decode. */
  readonly losesBytes?: boolean;
  /** The title of the way out: for `invalid-encoding` the editor's choice of encodings, and else `saveAsPlainUtf8`. */
  readonly remedy: string;
}

type DamagedSpan = Pick<Finding, 'line' | 'span'>;

interface StoredForm {
  readonly stamp: string | undefined;
  readonly fault: StoredFault | undefined;
  /** Where bytes were lost, in lines of each block. */
  readonly damaged: Map<Sentence, DamagedSpan[]>;
}

/** Reports what is wrong with the way that each open file is stored. */
export class StoredForms {
  private readonly forms = new WeakMap<TreebankFile, StoredForm>();
  private readonly upToDate = new WeakSet<TreebankFile>();
  private readonly changed = new Emitter<{ file: TreebankFile; danger: StoredFault | undefined }>();
  private readonly update = new Delayed(0, () =>
    this.workspace.files.open.forEach((file) => void this.inspect(file)),
  );

  /** `danger` is a fault that has only now begun to lose bytes. */
  readonly onDidChange = this.changed.event;

  constructor(private readonly workspace: Workspace) {
    workspace.treebanks.onDidRegroup(this.update.soon);
    workspace.files.onDidChange(({ file, removed, added }) => {
      const form = this.forms.get(file);
      if (!form?.fault?.losesBytes) return;
      for (const sentence of removed) form.damaged.delete(sentence);
      noteDamage(form, added);
    });
  }

  of(file: TreebankFile): StoredFault | undefined {
    const fault = this.forms.get(file)?.fault;
    const { silenced = [], severities } = this.workspace.settings.of(file).validation;
    if (!fault || silenced.includes(fault.code)) return undefined;
    const severity = severities?.[fault.code];
    return severity && severity !== 'off' ? { ...fault, severity } : fault;
  }

  findingsIn(file: TreebankFile): Finding[] {
    const fault = this.of(file);
    if (!fault) return [];
    const { code, message, severity, line, losesBytes } = fault;
    if (!losesBytes)
      return [{ code, severity, message, line, span: { start: 0, end: 1 }, sentence: 0 }];
    return [...(this.forms.get(file)?.damaged ?? [])].flatMap(([sentence, places]) => {
      const placed = file.find(sentence);
      return placed
        ? places.map(({ line, span }) => ({
            code,
            severity,
            message,
            line: placed.line + line,
            span,
            sentence: placed.number,
          }))
        : [];
    });
  }

  /** The file has been saved or reloaded. */
  outdate(file: TreebankFile): void {
    this.upToDate.delete(file);
    this.update.soon();
  }

  private async inspect(file: TreebankFile): Promise<void> {
    const { files } = this.workspace.host;
    if (this.upToDate.has(file) || !files.isStored(file.uri)) return;
    this.upToDate.add(file);
    // A deleted file has no form. One that was sound needs no reading until it is written.
    const stamp = (await files.stat(file.uri).catch(() => undefined))?.stamp;
    const known = this.forms.get(file);
    if (!known?.fault && known?.stamp === stamp) return;
    const bytes = await files.read(file.uri).catch(() => undefined);
    const fault = bytes && (await faultOf(bytes, file));
    const [before, form] = [this.forms.get(file)?.fault, { stamp, fault, damaged: new Map() }];
    this.forms.set(file, form);
    if (fault?.losesBytes)
      noteDamage(
        form,
        file.document.blocks.map(({ sentence }) => sentence),
      );
    const danger = fault?.losesBytes && !before?.losesBytes ? fault : undefined;
    if (fault || before) this.changed.fire({ file, danger });
  }
}

/** Writes a saved file again, with no byte order mark and with the line end that the editor shows. */
export async function saveAsPlainUtf8(
  { host, files }: Workspace,
  file: TreebankFile,
): Promise<void> {
  const stamp = (await host.files.stat(file.uri))?.stamp ?? null;
  const text = (await files.storedText(file.uri)).replace(/^\uFEFF/, '');
  await host.files.replace(
    file.uri,
    encodeText(splitLines(text).join(shownLineEnd(file)), 'utf-8'),
    stamp,
  );
}

function shownLineEnd({ document }: TreebankFile): string {
  return lineEndOf(document.blocks[0]?.sentence.source ?? '');
}

async function faultOf(bytes: Uint8Array, file: TreebankFile): Promise<StoredFault | undefined> {
  const shows = (text: string): boolean =>
    file.document.blocks.some(({ sentence }) => sentence.source.includes(text));
  const textUpTo = (end: number): string =>
    new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes.subarray(0, end));
  const isUtf16 = detectEncoding(bytes) !== 'utf-8';

  // The editor guesses UTF-16 from NUL bytes, even without a mark.
  const hidesNul = bytes.includes(NUL) && !shows('\0');
  const failure =
    isUtf16 || hidesNul || !(await isUtf8(bytes)) ? decodingFailure(bytes) : undefined;
  if (failure) {
    const losesBytes = shows(REPLACEMENT);
    const cause = `On disk, ${failure.cause.split(';')[0]}.`;
    return {
      code: 'invalid-encoding',
      severity: 'error',
      line: (failure.line ?? 1) - 1,
      losesBytes,
      message: losesBytes
        ? `Saving would write ${REPLACEMENT} over the original letters. ${cause} Reopen the file in its real encoding, then save it as UTF-8.`
        : `${cause} Save the file as UTF-8.`,
      remedy: losesBytes ? 'Reopen with Encoding…' : 'Save with Encoding…',
    };
  }
  if (isUtf16 || textUpTo(3) === BYTE_ORDER_MARK) {
    const form = isUtf16 ? 'is stored as UTF-16' : 'starts with a byte order mark';
    return {
      code: 'byte-order-mark',
      severity: 'warning',
      line: 0,
      message: `This file ${form}, which the editor hides and the official validator rejects. Save it as plain UTF-8.`,
      remedy: 'Save as UTF-8 without a byte order mark',
    };
  }
  // Where most lines end in CR LF the document does too, and validation sees that.
  const carriageReturn = shownLineEnd(file) === '\n' ? bytes.indexOf(CARRIAGE_RETURN) : -1;
  if (carriageReturn < 0) return undefined;
  return {
    code: 'non-unix-newline',
    severity: 'error',
    line: splitLines(textUpTo(carriageReturn)).length - 1,
    message: 'On disk, this line and perhaps others end in CR. Saving ends them all in LF.',
    remedy: 'Save with LF line ends',
  };
}

/** In pieces, because it is asked of every file at every save. */
async function isUtf8(bytes: Uint8Array): Promise<boolean> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const starts = Array.from(
    { length: Math.ceil(bytes.length / PIECE_BYTES) },
    (_, at) => at * PIECE_BYTES,
  );
  return inSlices(starts, (start) => {
    const end = start + PIECE_BYTES;
    decoder.decode(bytes.subarray(start, end), { stream: end < bytes.length });
  }).then(
    () => true,
    () => false,
  );
}

function decodingFailure(bytes: Uint8Array): InputError | undefined {
  try {
    return void decodeTreebank(bytes, '');
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** The first replacement on each line. */
function noteDamage({ damaged }: StoredForm, sentences: readonly Sentence[]): void {
  for (const sentence of sentences.filter(({ source }) => source.includes(REPLACEMENT))) {
    const places = splitLines(sentence.source).flatMap((text, line) => {
      const start = text.indexOf(REPLACEMENT);
      return start < 0 ? [] : { line, span: { start, end: start + 1 } };
    });
    damaged.set(sentence, places);
  }
}
