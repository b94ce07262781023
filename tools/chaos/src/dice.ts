import { createHash } from 'node:crypto';

/** The same seed gives the same throws. */
export class Dice {
  private throws = 0;

  constructor(private readonly seed: string) {}

  between(least: number, most: number): number {
    const hash = createHash('sha256').update(`${this.seed} ${this.throws++}`).digest();
    return least + (hash.readUInt32BE() % (most - least + 1));
  }

  shuffled<Item>(items: Item[]): Item[] {
    return items
      .map((item) => ({ item, place: this.between(0, 1e9) }))
      .sort((one, other) => one.place - other.place)
      .map(({ item }) => item);
  }
}
