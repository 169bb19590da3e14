// Write your own rule: say what one cell does, and the engine does it to all cells at once.
import { type Board, createBoard } from '../lib';

function draw(board: Board, glyphs: string): string {
  const text = Array.from(board.cells(), (state) => glyphs[state]).join('');
  return text.match(new RegExp(`.{${board.shape[0]}}`, 'g'))!.join('\n');
}

// 1. Choose who the neighbours are. Here they are a knight's move away.
const knights = createBoard({
  size: 9,
  alive: [[4, 4]],
  rule: { birth: [1], survival: [], neighbourhood: ([dx, dy]) => Math.abs(dx * dy) === 2 },
});
console.log(`A knight's moves, as the rule ${knights.rule}\n${draw(knights.step(), '.N')}\n`);

// 2. Decide from the count of neighbours in state 1. This is compiled, like any built-in rule.
// It is Brian Silverman's Wireworld: a pulse runs along a wire, head first.
const [EMPTY, HEAD, TAIL, WIRE] = [0, 1, 2, 3];
const wireworld = (state: number, heads: number): number => {
  if (state === WIRE) return heads === 1 || heads === 2 ? HEAD : WIRE;
  return state === EMPTY ? EMPTY : state + 1;
};
const wire = createBoard({
  shape: [12, 1],
  edges: 'dead',
  cells: [TAIL, HEAD, ...new Array<number>(10).fill(WIRE)],
  rule: { states: 4, byCount: wireworld },
});
console.log(`A pulse on a wire, as the rule ${wire.rule}`);
for (const generation of [0, 4, 8]) console.log(draw(wire.step(generation), ' @o-'));

// 3. Look at each neighbour's state. In David Griffeath's cyclic automaton a cell takes the next
// colour if a neighbour has it, and noise turns into spirals.
const COLOURS = 8;
const cyclic = (state: number, neighbours: number[]): number => {
  const next = (state + 1) % COLOURS;
  return neighbours.includes(next) ? next : state;
};
const noise = createBoard({
  shape: [72, 24],
  cells: Array.from({ length: 72 * 24 }, () => Math.floor(Math.random() * COLOURS)),
  rule: { states: COLOURS, neighbourhood: 'vonNeumann', byCell: cyclic },
});
console.log(`\nSpirals from noise\n${draw(noise.step(200), ' .:-=+#@')}`);
