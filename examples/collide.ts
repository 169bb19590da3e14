// Collide two gliders at every offset and phase, and count the outcomes.
import { Map } from 'immutable';
import { catalogue, identify, type Identity, type Pattern } from '../lib';

const glider = catalogue('glider');
const headOn = glider.rotate().rotate().translate([16, 16]);
const sideOn = glider.rotate().translate([16, 0]);

/** The second glider in each of its phases, at each offset from which it can hit the first. */
function* partners(): Generator<Pattern> {
  for (let phase = 0; phase < 4; phase++) {
    for (let offset = -8; offset <= 8; offset++) {
      yield headOn.step(phase).translate([offset, 0]);
      yield sideOn.step(phase).translate([0, offset]);
      yield sideOn.step(phase).translate([1, offset]);
    }
  }
}

function outcomeOf({ kind, start, objects, parts, name, id }: Identity): string {
  if (kind === 'settles' && start === 0) return 'a miss';
  if (kind === 'dies') return 'nothing';
  const several = (objects ?? parts)?.map((each) => `${each.count} × ${each.name ?? each.id}`);
  return several?.join(', ') ?? name ?? id ?? kind;
}

let counts = Map<string, number>();
for (const partner of partners()) {
  counts = counts.update(outcomeOf(identify(glider.union(partner))), 0, (count) => count + 1);
}
for (const [outcome, count] of counts.sort((a, b) => b - a)) {
  console.log(String(count).padStart(4), outcome);
}
