import { Race } from '../../../lib/engine/sparse/race';
import { drawn, GLIDER, treeOf } from '../../pattern/helpers';

/** Races two model engines on a clock that only they move, and gives the time that it shows. */
function timeOf(goal, steadyCost, hashLifeCost): number {
  let now = 0;
  const clock = jest.spyOn(performance, 'now').mockImplementation(() => now);
  const tree = treeOf(drawn(GLIDER));
  const engine = (cost) => (from) => {
    let at = from.at ?? 0;
    return {
      advance(limit, deadline) {
        const generations = Math.min(Number(limit), Math.ceil((deadline - now) / cost(at)));
        now += generations * cost(at);
        at += generations;
        return BigInt(generations);
      },
      tree: () => ({ ...tree, at }),
      release() {},
    };
  };
  const race = new Race(tree, engine(steadyCost), engine(hashLifeCost));
  for (let left = BigInt(goal); left > 0n;) left -= race.advance(left, Infinity);
  expect(race.tree()).toMatchObject({ at: goal });
  clock.mockRestore();
  return now;
}

const [fast, slow] = [() => 0.02, () => 0.4];

it.each([4000, 1e6])('loses little to the better engine, whichever starts (%d)', (goal) => {
  expect(timeOf(goal, fast, slow)).toBeLessThan(1.3 * goal * fast());
  expect(timeOf(goal, slow, fast)).toBeLessThan(1.3 * goal * fast());
});

it('changes its mind when chaos settles, and when order breaks down', () => {
  const settling = (at) => (at < 1e5 ? slow() : 1e-4);
  expect(timeOf(1e7, fast, settling)).toBeLessThan(2 * (1e5 * fast() + 1e7 * 1e-4));
  const erupting = (at) => (at < 1e7 ? 1e-4 : slow());
  expect(timeOf(1e7 + 1e5, fast, erupting)).toBeLessThan(2 * (1e7 * 1e-4 + 1e5 * fast()));
});
