import { expect, it } from 'vitest';
import { Intents } from '../../src/service/intents';

it('runs intents in their order, and drops those behind one that stops', async () => {
  const [intents, done] = [new Intents(), [] as string[]];
  const intent = (name: string, goesOn = true) =>
    intents.run(async () => {
      await new Promise((resolve) => setTimeout(resolve, name === 'a' ? 5 : 0));
      done.push(name);
      return goesOn;
    });
  await Promise.all([intent('a'), intent('b', false), intent('c')]);
  await intent('d');
  expect(done).toEqual(['a', 'b', 'd']);
});
