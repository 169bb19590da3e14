import { select } from '../controller/editing';
import { complain, selection, status } from '../controller/state';
import { AXIS_NAMES, between, lastOf, nearestIn, sizeInWords } from '../model/geometry';
import { Section } from './controls';

/** The corners of the selection as numbers, which reach every axis in every view. */
export function SelectionForm() {
  const region = selection.value;
  if (!region) return null;
  const corners = [region.origin, lastOf(region)];
  const set = (corner: number, axis: number, field: HTMLInputElement) => {
    const typed = corners[corner].with(axis, Math.round(field.valueAsNumber));
    const moved = nearestIn(status.value.limits, typed);
    if (Number.isNaN(typed[axis]) || moved[axis] === corners[corner][axis])
      field.valueAsNumber = corners[corner][axis];
    else select(between(moved, corners[1 - corner])).catch(complain);
  };
  return (
    <Section title={`Selection of ${sizeInWords(region.shape)}`}>
      <div class="corners">
        {region.shape.map((_, axis) => (
          <>
            <span class="hint">{AXIS_NAMES[axis]}</span>
            {['from', 'to'].map((end, corner) => (
              <input
                type="number"
                aria-label={`${AXIS_NAMES[axis]} ${end}`}
                value={corners[corner][axis]}
                onChange={(event) => set(corner, axis, event.currentTarget)}
              />
            ))}
          </>
        ))}
      </div>
    </Section>
  );
}
