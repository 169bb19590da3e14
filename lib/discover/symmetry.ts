import { perObject } from '../cache';
import { dot } from '../grid';
import { ignoresOrder, type Law, type Offset } from '../rule/law';
import { survivesShuffle } from '../rule/shuffle';
import { offsetsOf } from '../stencil';

/**
 * The turns and reflections of space that leave a law as it is. Each new coordinate is the dot
 * product of the old ones with a `form`. Few forms occur, so a symmetry just lists one per axis.
 */
export interface Symmetries {
  readonly forms: readonly Offset[];
  readonly choices: readonly (readonly number[])[];
}

export const symmetriesOf = perObject(findSymmetries);

function findSymmetries(law: Law): Symmetries {
  const { dimensions, neighbourhood, transition } = law;
  const axes = Array.from({ length: dimensions }, (_, axis) => axis);
  const units = axes.flatMap((axis) =>
    [1, -1].map((sign) => axes.map((i) => (i === axis ? sign : 0))),
  );
  if (neighbourhood.kind !== 'offsets' && ignoresOrder(transition)) {
    return { forms: units, choices: arrangements(units, dimensions) };
  }
  const offsets = offsetsOf(neighbourhood, dimensions);
  const places = new Map(offsets.map((offset, place) => [offset.join(), place]));
  // A hexagonal stencil is sheared to fit the grid, so its turns mix the axes.
  const sheared = dimensions <= 3 && units.every((unit) => places.has(unit.join()));
  const forms = sheared ? offsetsOf({ kind: 'moore', radius: 1 }, dimensions) : units;
  const choices = arrangements(forms, dimensions).filter((choice) => {
    const moved: number[] = [];
    for (const offset of offsets) {
      const place = places.get(choice.map((form) => dot(offset, forms[form])).join());
      if (place === undefined) return false;
      moved.push(place);
    }
    if (new Set(moved).size < moved.length) return false;
    return survivesShuffle(law, moved);
  });
  return { forms, choices };
}

/** Every way to pick `count` forms in order, with no form beside itself or its negative. */
function arrangements(forms: readonly Offset[], count: number): number[][] {
  const lines = forms.map((form) => {
    const sign = form.find((weight) => weight !== 0)!;
    return form.map((weight) => weight * sign).join();
  });
  let picks: number[][] = [[]];
  for (let axis = 0; axis < count; axis++) {
    picks = picks.flatMap((pick) =>
      lines.flatMap((line, form) =>
        pick.some((at) => lines[at] === line) ? [] : [[...pick, form]],
      ),
    );
  }
  return picks;
}
