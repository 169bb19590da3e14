import { status } from '../controller/state';
import { withCommas } from '../model/wording';

const [WIDTH, HEIGHT] = [280, 56];

export function Chart() {
  const { chart } = status.value;
  const [first, last] = [chart[0][0], chart[chart.length - 1][0]];
  const populations = chart.map(([, population]) => population);
  const [low, peak] = [Math.min(...populations), Math.max(...populations)];
  // A steady population is a line across the middle, and none at all lies on the floor.
  const share = (population: number) =>
    low < peak ? (population - low) / (peak - low) : peak && 0.5;
  const y = (population: number) => (HEIGHT - 3 - share(population) * (HEIGHT - 6)).toFixed(1);
  const x = (at: bigint) => ((Number(at - first) / Number(last - first)) * WIDTH).toFixed(1);
  const points =
    first === last
      ? `0,${y(peak)} ${WIDTH},${y(peak)}`
      : chart.map(([at, population]) => `${x(at)},${y(population)}`).join(' ');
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
        <span>{withCommas(first)}</span>
        <span>
          {low < peak && `low ${withCommas(low)}, `}peak {withCommas(peak)}
        </span>
        <span>{withCommas(last)}</span>
      </figcaption>
    </figure>
  );
}
