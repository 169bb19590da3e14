import fc from 'fast-check';
import { stepCells } from '../../lib/circuit/cells';
import { FALSE, Gates, isGate, TRUE } from '../../lib/circuit/gates';
import { shrink } from '../../lib/circuit/shrink';
import { lawOf } from '../../lib/rule/bind';
import { parseRule } from '../../lib/rule/parse';
import { coordsOf } from '../oracle';

/** Building a circuit on constant inputs folds it to its value. */
const evaluate = (circuit, bits) =>
  new Gates().embed(
    circuit,
    [0, 1, 2, 3, 4, 5].map((i) => ((bits >> i) & 1 ? TRUE : FALSE)),
  );

it('keeps every output in every case that can occur, and never grows', () => {
  const steps = fc.array(fc.tuple(fc.constantFrom('and', 'or', 'xor'), fc.nat(), fc.nat()), {
    minLength: 5,
    maxLength: 40,
    size: 'max',
  });
  const property = fc.property(
    steps,
    fc.subarray([...Array(64).keys()], { minLength: 1 }),
    (steps, cases) => {
      const gates = new Gates();
      const wires = Array.from({ length: 6 }, () => gates.input());
      const wire = (n) => wires[(n >> 1) % wires.length] ^ (n & 1);
      for (const [op, a, b] of steps) wires.push(gates[op](wire(a), wire(b)));
      const circuit = gates.circuit(wires.slice(-3));
      const shrunk = shrink(circuit, 6, cases);
      expect(shrunk.nodes.length).toBeLessThanOrEqual(circuit.nodes.length);
      expect(cases.map((bits) => evaluate(shrunk, bits))).toEqual(
        cases.map((bits) => evaluate(circuit, bits)),
      );
    },
  );
  fc.assert(property, { numRuns: 50 });
});

it("brings Conway's rule under 18 gates a cell", () => {
  const [gates, cells] = [new Gates(), coordsOf([32, 32])];
  const next = stepCells(gates, lawOf(parseRule('B3/S23'), 2), () => [gates.input()], cells);
  expect(gates.circuit(next.flat()).nodes.filter(isGate).length / cells.length).toBeLessThan(18);
});
