import { decode } from 'fast-png';
import { seedBoard } from '../../lib';
import { coordsIn } from '../../lib/grid';
import { servedClone } from './served-clone';

const open = servedClone();

const PAGE = `<script type="module">
  import { Board, catalogue, createBoard, toSet } from '/dist/browser/index.mjs';
  import { renderPng } from '/dist/browser/render.mjs';
  const board = createBoard({ size: 300, pattern: 'r-pentomino' }).step(100);
  const facts = [board instanceof Board, toSet(board).size, catalogue('acorn').step(5206).population];
  document.title = [...facts, renderPng(board).length > 100].join(' ');
</script>`;

it('loads from a script tag, with no bundler and no import map', async () => {
  const { page } = await open(PAGE);
  expect(await page.title()).toBe('true 121 633 true');
});

/** Where cells fall for the example's camera, by three.js's own arithmetic. It runs in the page. */
const ON_SCREEN = `async (cells) => {
  const { PerspectiveCamera, Vector3 } = await import('three');
  const camera = new PerspectiveCamera(35, innerWidth / innerHeight);
  camera.up.set(0, 0, 1);
  camera.position.set(1.3, -2, 1.1).multiplyScalar(31);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  return cells.map((cell) => {
    const { x, y } = new Vector3(...cell).subScalar(15).project(camera);
    return [((1 + x) * innerWidth) / 2, ((1 - y) * innerHeight) / 2].map(Math.floor);
  });
}`;

it('the three.js example draws its board with z up, and goes on', async () => {
  const { page } = await open('');
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.goto(new URL('/examples/three.html', page.url()).href);
  const shot = async () => decode(await page.screenshot({ style: 'p { display: none }' }));
  const first = await shot();
  await page.clock.runFor(12 * 125);
  expect(await page.textContent('output')).toBe('12');

  const start = seedBoard('Pyroclastic', { size: 31 });
  for (const [board, { width, height, channels, data }] of [
    [start, first],
    [start.step(12), await shot()],
  ]) {
    const centres = await page.evaluate(`(${ON_SCREEN})(${JSON.stringify(board.alive())})`);
    const isCube = ([x, y]) => {
      const at = channels * (y * width + x);
      return Math.max(...data.subarray(at, at + 3)) > 50;
    };
    expect(centres.length).toBeGreaterThan(100);
    expect(centres.filter((centre) => !isCube(centre))).toEqual([]);
    const isStray = ([x, y]) => centres.every(([u, v]) => Math.hypot(x - u, y - v) > 12);
    expect(coordsIn([width, height]).filter(isCube).filter(isStray)).toEqual([]);
  }
});
