import { status } from '../controller/state';
import { count } from './controls';

const [WIDTH, HEIGHT] = [280, 56];

export function Chart() {
  const { chart } = status.value;
  const [first, last] = [chart[0][0], chart[chart.length - 1][0]];
  const peak = Math.max(...chart.map(([, population]) => population));
  const y = (population: number) =>
    (HEIGHT - 1 - (population / (peak || 1)) * (HEIGHT - 4)).toFixed(1);
  const points =
    first === last
      ? `0,${y(0)} 0,${y(peak)} 0,${y(0)} ${WIDTH},${y(0)}`
      : chart
          .map(
            ([at, population]) =>
              `${((Number(at - first) / Number(last - first)) * WIDTH).toFixed(1)},${y(population)}`,
          )
          .join(' ');
  return (
    <figure class="chart">
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label="Chart of the population"
      >
        {first !== last && <polygon points={`0,${HEIGHT} ${points} ${WIDTH},${HEIGHT}`} />}
        <polyline points={points} />
      </svg>
      <figcaption>
        <span>{count(first)}</span>
        <span>peak {count(peak)}</span>
        <span>{count(last)}</span>
      </figcaption>
    </figure>
  );
}
