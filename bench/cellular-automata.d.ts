declare module 'cellular-automata' {
  export default class CellularAutomata {
    constructor(shape: readonly number[]);
    readonly array: { readonly data: Uint8Array };
    setOutOfBoundValue(value: 'wrap' | number): this;
    setRule(rule: string | ((state: number, neighbours: number[]) => number)): this;
    iterate(generations: number): this;
  }
}
