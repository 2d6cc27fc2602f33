import { gzipSync } from 'fflate';
import { BYTE_ORDER_MARK, lineStarts } from '../conllu/lines';
import type { Text } from '../conllu/read';
import { gunzip, isGzip } from './gzip';
import { InputError } from './input-error';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

/** The longest string that V8 can hold. */
const LONGEST_TEXT = 2 ** 29 - 24;
const PIECE_BYTES = 2 ** 16;

/** The exact text of a file, byte order mark included. Throws `InputError` rather than replace a byte. */
export function decodeTreebank(bytes: Uint8Array, name: string): string {
  let text = '';
  for (const piece of decodeInPieces(bytes, name)) {
    if (text.length + piece.length > LONGEST_TEXT)
      throw new InputError(name, 'the text is too large to hold in memory');
    text += piece;
  }
  return text;
}

/** `decodeTreebank`, for a reader that never needs the whole text at once. */
export function* decodeInPieces(bytes: Uint8Array, name: string): Generator<string> {
  let decoder: StrictDecoder | undefined;
  for (const unpacked of isGzip(bytes) ? gunzip(bytes, name) : [bytes]) {
    for (let start = 0; start < unpacked.length; start += PIECE_BYTES) {
      decoder ??= new StrictDecoder(name, detectEncoding(unpacked));
      yield decoder.push(unpacked.subarray(start, start + PIECE_BYTES));
    }
  }
  if (decoder) yield decoder.end();
}

/** How a file stores its text. A byte order mark and the line ends are part of the text itself. */
export interface FileForm {
  readonly encoding: Encoding;
  readonly gzip: boolean;
}

/** So much of a file tells its form, even if it is compressed. */
export const TELLING_BYTES = 2 ** 17;

export function formOfBytes(stored: Uint8Array, name: string): FileForm {
  const gzip = isGzip(stored);
  const [start = stored] = gzip ? gunzip(stored, name) : [];
  return { encoding: detectEncoding(start), gzip };
}

export function encodeAs({ encoding, gzip }: FileForm, text: Text): Uint8Array {
  const pieces = [text].flat();
  // UTF-16 cannot be read back without its mark.
  if (encoding !== 'utf-8' && !pieces.at(0)?.startsWith(BYTE_ORDER_MARK))
    pieces.unshift(BYTE_ORDER_MARK);
  const bytes = encodeText(pieces, encoding);
  return gzip ? gzipSync(bytes) : bytes;
}

export function detectEncoding(start: Uint8Array): Encoding {
  if (start[0] === 0xff && start[1] === 0xfe) return 'utf-16le';
  return start[0] === 0xfe && start[1] === 0xff ? 'utf-16be' : 'utf-8';
}

export function encodeText(text: Text, encoding: Encoding): Uint8Array {
  const pieces = [text].flat();
  const units = pieces.reduce((sum, { length }) => sum + length, 0);
  // UTF-8 takes at most three bytes a unit, and pages that are never written take no memory.
  const bytes = new Uint8Array((encoding === 'utf-8' ? 3 : 2) * units);
  const [encoder, view] = [new TextEncoder(), new DataView(bytes.buffer)];
  let end = 0;
  for (const piece of pieces) {
    if (encoding === 'utf-8') end += encoder.encodeInto(piece, bytes.subarray(end)).written;
    else
      for (let index = 0; index < piece.length; index++, end += 2)
        view.setUint16(end, piece.charCodeAt(index), encoding === 'utf-16le');
  }
  return bytes.subarray(0, end);
}

/** A fatal `TextDecoder` that can say where the text went wrong. No piece ends between CR and LF. */
export class StrictDecoder {
  /** An unfinished character, or a CR. */
  private heldBack: Uint8Array = new Uint8Array();
  private offset = 0;
  private line = 1;

  constructor(
    private readonly name: string,
    private readonly encoding: Encoding,
  ) {}

  push(piece: Uint8Array): string {
    const bytes = new Uint8Array(this.heldBack.length + piece.length);
    bytes.set(this.heldBack);
    bytes.set(piece, this.heldBack.length);
    const length = finishedLength(bytes, this.encoding);
    const text = this.decode(bytes.subarray(0, length));
    this.heldBack = bytes.subarray(length);
    this.offset += length;
    this.line = this.lineAfter(text);
    return text;
  }

  end(): string {
    return this.decode(this.heldBack);
  }

  /** Node's streaming mode is several times slower, and gives two bytes a character even for ASCII. */
  private decode(bytes: Uint8Array): string {
    let text: string;
    try {
      text = new TextDecoder(this.encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
    } catch {
      this.refuseInvalid(bytes);
    }
    this.refuseBinary(text);
    return text;
  }

  /** The fault is where a lenient reading no longer spells the bytes. */
  private refuseInvalid(bytes: Uint8Array): never {
    const lenient = new TextDecoder(this.encoding, { ignoreBOM: true });
    const text = lenient.decode(bytes);
    this.refuseBinary(text);
    const differing = encodeText(text, this.encoding).findIndex((byte, at) => byte !== bytes[at]);
    const valid = lenient.decode(bytes.subarray(0, differing), { stream: true });
    const at = encodeText(valid, this.encoding).length;
    const cause =
      this.encoding === 'utf-8'
        ? `byte 0x${bytes[at].toString(16).toUpperCase()} at offset ${this.offset + at} is not UTF-8; convert the file to UTF-8`
        : `the bytes at offset ${this.offset + at} are not UTF-16, which the file starts as`;
    throw new InputError(this.name, cause, this.lineAfter(valid));
  }

  private refuseBinary(text: string): void {
    const index = text.indexOf('\0');
    if (index < 0) return;
    const looksLikeUtf16 = this.offset === 0 && /^\0?(?:[\t-~]\0){4}/.test(text);
    const cause = looksLikeUtf16
      ? 'this looks like UTF-16 without a byte order mark, or UTF-32; convert the file to UTF-8'
      : 'this is binary data (it has a NUL byte), not text';
    throw new InputError(this.name, cause, this.lineAfter(text.slice(0, index)));
  }

  private lineAfter(text: string): number {
    return this.line + lineStarts(text).length - 1;
  }
}

const CR = 0x0d;

/** Of some bytes without their last character, if that is cut short or is a CR. */
function finishedLength(bytes: Uint8Array, encoding: Encoding): number {
  if (encoding === 'utf-8') {
    const lead = bytes.findLastIndex((byte) => byte >> 6 !== 0b10);
    // The ones that a first byte starts with count the bytes of its character.
    const end = lead + Math.clz32(~(bytes[lead] << 24)) > bytes.length ? lead : bytes.length;
    return bytes[end - 1] === CR ? end - 1 : end;
  }
  const units = new DataView(bytes.buffer, bytes.byteOffset);
  const unitBefore = (end: number): number =>
    end > 0 ? units.getUint16(end - 2, encoding === 'utf-16le') : 0;
  const even = bytes.length & ~1;
  const end = (unitBefore(even) & 0xfc00) === 0xd800 ? even - 2 : even;
  return unitBefore(end) === CR ? end - 2 : end;
}
