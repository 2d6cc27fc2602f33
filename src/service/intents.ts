import pLimit from 'p-limit';

/** Runs what keys ask for in their order, so that each means what it meant after those before it. */
export class Intents {
  private readonly inTurn = pLimit(1);
  private stops = 0;

  /** @param intent Gives false if it was refused, or had something to ask or tell. Those waiting are then dropped. */
  run(intent: () => Promise<boolean>): Promise<void> {
    const { stops } = this;
    return this.inTurn(async () => {
      if (stops !== this.stops) return;
      let goesOn = false;
      try {
        goesOn = await intent();
      } finally {
        if (!goesOn) this.stops++;
      }
    });
  }
}
