/** The numbers below `size`, in sets that can be joined: a union-find. */
export class Partition {
  private readonly parents: number[] = [];

  constructor(size: number) {
    for (let item = 0; item < size; item++) this.parents.push(item);
  }

  /** The least member of the item's set. */
  find(item: number): number {
    const { parents } = this;
    while (parents[item] !== item) item = parents[item] = parents[parents[item]];
    return item;
  }

  join(a: number, b: number): void {
    const first = this.find(a);
    const second = this.find(b);
    this.parents[Math.max(first, second)] = Math.min(first, second);
  }

  /** Deals items out by the set of their position, and keeps their order. */
  groups<T>(items: readonly T[]): T[][] {
    const groups: T[][] = [];
    const groupAt = new Array<T[]>(items.length);
    for (let i = 0; i < items.length; i++) {
      const first = this.find(i);
      if (first === i) groups.push((groupAt[i] = []));
      groupAt[first].push(items[i]);
    }
    return groups;
  }
}
