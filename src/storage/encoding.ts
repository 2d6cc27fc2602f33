import { constants, isUtf8 } from 'node:buffer';
import { gunzipSync, gzipSync } from 'node:zlib';
import { BYTE_ORDER_MARK, lineStarts } from '../conllu/lines';
import { asInputError, InputError } from './input-error';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

/** How a file stores its text. A byte order mark and the line ends are part of the text itself. */
export interface FileForm {
  readonly encoding: Encoding;
  readonly gzip: boolean;
}

/** The exact text of a file. Throws `InputError` rather than replace a byte. */
export function decodeTreebank(bytes: Uint8Array, name: string): string {
  try {
    const limit = { maxOutputLength: constants.MAX_STRING_LENGTH };
    const plain = isGzip(bytes) ? gunzipSync(bytes, limit) : bytes;
    const decoder = new StrictDecoder(name, detectEncoding(plain));
    return decoder.push(plain) + decoder.end();
  } catch (error) {
    throw asInputError(name, error);
  }
}

/** The bytes of a text. UTF-16 always gets a byte order mark, without which it cannot be read back. */
export function encodeTreebank(text: string, { encoding, gzip }: FileForm): Buffer {
  const marked = text.startsWith(BYTE_ORDER_MARK) ? text : BYTE_ORDER_MARK + text;
  const bytes = encoding === 'utf-8' ? Buffer.from(text) : Buffer.from(marked, 'utf16le');
  if (encoding === 'utf-16be') bytes.swap16();
  return gzip ? gzipSync(bytes) : bytes;
}

export function isGzip(start: Uint8Array): boolean {
  return start[0] === 0x1f && start[1] === 0x8b;
}

export function detectEncoding(start: Uint8Array): Encoding {
  if (start[0] === 0xff && start[1] === 0xfe) return 'utf-16le';
  return start[0] === 0xfe && start[1] === 0xff ? 'utf-16be' : 'utf-8';
}

const LONE_SURROGATE = /\p{Surrogate}/u;

/**
 * Decodes bytes that arrive in pieces. Unlike a fatal `TextDecoder`, it can say where the text went
 * wrong. No piece of its output ends inside a character or between CR and LF.
 */
export class StrictDecoder {
  private heldBack: Uint8Array = new Uint8Array(0);
  private byteOffset = 0;
  private line = 1;

  constructor(
    private readonly name: string,
    readonly encoding: Encoding,
  ) {}

  push(piece: Uint8Array): string {
    const bytes = Buffer.concat([this.heldBack, piece]);
    const cut = this.encoding === 'utf-8' ? safeUtf8Cut(bytes) : this.safeUtf16Cut(bytes);
    this.heldBack = bytes.subarray(cut);
    return this.decode(bytes.subarray(0, cut));
  }

  end(): string {
    return this.decode(Buffer.from(this.heldBack));
  }

  private decode(bytes: Buffer): string {
    const text = this.encoding === 'utf-8' ? this.decodeUtf8(bytes) : this.decodeUtf16(bytes);
    this.refuseBinary(text);
    this.byteOffset += bytes.length;
    this.line = this.lineAfter(text);
    return text;
  }

  private decodeUtf8(bytes: Buffer): string {
    const text = bytes.toString('utf8');
    if (isUtf8(bytes)) return text;

    this.refuseBinary(text);
    const offset = firstInvalidByte(bytes, text);
    const byte = `0x${bytes[offset].toString(16).toUpperCase()}`;
    throw new InputError(
      this.name,
      `byte ${byte} at offset ${this.byteOffset + offset} is not UTF-8; convert the file to UTF-8`,
      this.lineAfter(bytes.toString('utf8', 0, offset)),
    );
  }

  private decodeUtf16(bytes: Buffer): string {
    const units = bytes.subarray(0, bytes.length & ~1);
    const text = (this.encoding === 'utf-16be' ? units.swap16() : units).toString('utf16le');
    const index = text.isWellFormed() ? text.length : text.search(LONE_SURROGATE);
    if (2 * index === bytes.length) return text;
    throw new InputError(
      this.name,
      `the bytes at offset ${this.byteOffset + 2 * index} are not UTF-16, which the file starts as`,
      this.lineAfter(text.slice(0, index)),
    );
  }

  private refuseBinary(text: string): void {
    const index = text.indexOf('\0');
    if (index < 0) return;
    const looksLikeUtf16 = this.byteOffset === 0 && /^\0?(?:[\t-~]\0){4}/.test(text);
    const cause = looksLikeUtf16
      ? 'this looks like UTF-16 without a byte order mark, or UTF-32; convert the file to UTF-8'
      : 'this is binary data (it has a NUL byte), not text';
    throw new InputError(this.name, cause, this.lineAfter(text.slice(0, index)));
  }

  private lineAfter(text: string): number {
    return this.line + lineStarts(text).length - 1;
  }

  private safeUtf16Cut(bytes: Buffer): number {
    const end = bytes.length & ~1;
    if (end === 0) return 0;
    const last =
      this.encoding === 'utf-16le' ? bytes.readUInt16LE(end - 2) : bytes.readUInt16BE(end - 2);
    const isHighSurrogate = (last & 0xfc00) === 0xd800;
    return isHighSurrogate || last === 0x0d ? end - 2 : end;
  }
}

/** The end of the bytes, or the start of a last character that may be unfinished. */
function safeUtf8Cut(bytes: Buffer): number {
  if (bytes.at(-1) === 0x0d) return bytes.length - 1;
  for (let index = bytes.length - 1; index >= Math.max(bytes.length - 3, 0); index--) {
    if (bytes[index] < 0x80) break;
    if (bytes[index] >= 0xc0) return index;
  }
  return bytes.length;
}

/** Where lenient decoding first wrote a U+FFFD that the bytes do not spell. */
function firstInvalidByte(bytes: Buffer, lenientText: string): number {
  const replacement = Buffer.from('\uFFFD');
  let offset = 0;
  for (const valid of lenientText.split('\uFFFD')) {
    offset += Buffer.byteLength(valid);
    if (!replacement.equals(bytes.subarray(offset, offset + replacement.length))) break;
    offset += replacement.length;
  }
  return offset;
}
