// A line chart as an SVG file, for the examples that measure something.
import { writeFileSync } from 'node:fs';
import { init } from 'echarts';

interface Chart {
  readonly title: string;
  readonly axes: readonly [across: string, up: string];
  readonly scale: 'value' | 'log';
  /** The points of each line, by its name. */
  readonly lines: Record<string, number[][]>;
}

export function writeChart(file: string, { title, axes, scale, lines }: Chart): void {
  const chart = init(null, null, { renderer: 'svg', ssr: true, width: 800, height: 500 });
  const [xAxis, yAxis] = axes.map((name) => ({
    name,
    type: scale,
    scale: true,
    nameLocation: 'middle',
    nameGap: 45,
  }));
  const series = Object.entries(lines).map(([name, data]) => ({
    name,
    data,
    type: 'line',
    showSymbol: data.length < 50,
  }));
  chart.setOption({
    animation: false,
    backgroundColor: 'white',
    title: { text: title },
    legend: { top: 45 },
    grid: { top: 80 },
    xAxis,
    yAxis,
    series,
  });
  writeFileSync(file, chart.renderToSVGString());
  chart.dispose();
  console.log(`Wrote ${file}`);
}
