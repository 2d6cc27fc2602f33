import fc from 'fast-check';
import { expect, it } from 'vitest';
import { encodeTreebank, StrictDecoder, type Encoding } from '../../src/storage/encoding';
import { InputError } from '../../src/storage/input-error';
import { anyText, SEEDED } from '../conllu/samples';

function decodeInPieces(bytes: Uint8Array, encoding: Encoding, size: number) {
  const decoder = new StrictDecoder('test', encoding);
  let text = '';
  for (let start = 0; start < bytes.length; start += size)
    text += decoder.push(bytes.subarray(start, start + size));
  return text + decoder.end();
}

const pieceSize = fc.integer({ min: 1, max: 9 });

it('decodes any text exactly, wherever the pieces are cut', () => {
  fc.assert(
    fc.property(
      anyText,
      fc.constantFrom<Encoding>('utf-8', 'utf-16le', 'utf-16be'),
      pieceSize,
      (any, encoding, size) => {
        const text = `\uFEFF${any.toWellFormed().replaceAll('\0', '')}`;
        expect(
          decodeInPieces(encodeTreebank(text, { encoding, gzip: false }), encoding, size),
        ).toBe(text);
      },
    ),
    SEEDED,
  );
});

it('rejects just the bytes that the platform rejects', () => {
  const byte = fc.constantFrom(
    0x0a,
    0x0d,
    0x61,
    0x80,
    0xa0,
    0xbd,
    0xbf,
    0xc3,
    0xe2,
    0xed,
    0xef,
    0xf0,
    0xff,
  );
  fc.assert(
    fc.property(fc.array(byte, { maxLength: 5 }), pieceSize, (values, size) => {
      const bytes = Buffer.from(values);
      const lenient = bytes.toString();
      if (Buffer.from(lenient).equals(bytes))
        expect(decodeInPieces(bytes, 'utf-8', size)).toBe(lenient);
      else expect(() => decodeInPieces(bytes, 'utf-8', size)).toThrow(InputError);
    }),
    SEEDED,
  );
});

it('looks past a real U+FFFD and counts CR LF as one line end', () => {
  const bytes = Buffer.concat([Buffer.from('\uFFFD\r\n\r\n'), Buffer.from([0xe9, 0x20])]);
  for (const size of [1, 100])
    expect(() => decodeInPieces(bytes, 'utf-8', size)).toThrow('test:3: byte 0xE9 at offset 7');
});
