import { afterEach, expect, it, vi } from 'vitest';
import { Outbox } from '../../src/service/pages/panel/outbox';

afterEach(() => vi.useRealTimers());

it('sends held messages together, on release or when they are overdue', () => {
  vi.useFakeTimers();
  const sent = [];
  const outbox = new Outbox((messages) => sent.push(messages.join('')));
  outbox.post('a');
  outbox.hold();
  outbox.post('b');
  outbox.post('c');
  expect(sent).toEqual(['a']);
  outbox.release();
  outbox.hold();
  outbox.post('d');
  expect(sent).toEqual(['a', 'bc']);
  vi.runAllTimers();
  outbox.post('e');
  expect(sent).toEqual(['a', 'bc', 'd', 'e']);
});
