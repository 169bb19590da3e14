// Plot a 3D game with ECharts: `toCoord` turns each frame's indices into points.
import { writeFileSync } from 'node:fs';
import { init } from 'echarts';
import { type Frame, gameFactory, toCoord } from '../lib';

const file = process.argv[2] ?? 'game.svg';
const size = 17;
const game = gameFactory({ size, dimensions: 3, rule: '0-6/1,3/2/N' }, [8, 8, 8]);
const frames = Array.from({ length: 8 }, () => game.next().value);

/** A frame's live cells seen from a corner, as [across, up, depth], the farthest first. */
const points = (frame: Frame): number[][] =>
  frame
    .flatMap((cell, index) => (cell ? [toCoord(index).map((at) => at - (size - 1) / 2)] : []))
    .map(([x, y, z]) => [
      0.9 * x - 0.44 * y,
      0.9 * z - 0.19 * x - 0.39 * y,
      0.4 * x + 0.81 * y + 0.44 * z,
    ])
    .sort((a, b) => a[2] - b[2]);

const panel = (i: number) => ({ left: 10 + 250 * (i % 4), top: 30 + 270 * Math.floor(i / 4) });
const axes = frames.map((_, gridIndex) => ({ gridIndex, min: -7, max: 7, show: false }));

const chart = init(null, null, { renderer: 'svg', ssr: true, width: 1000, height: 550 });
chart.setOption({
  animation: false,
  backgroundColor: 'white',
  title: frames.map((frame, i) => ({
    text: `Generation ${i}, population ${points(frame).length}`,
    textStyle: { fontSize: 13 },
    ...panel(i),
    top: panel(i).top - 20,
  })),
  grid: frames.map((_, i) => ({ ...panel(i), width: 230, height: 230 })),
  xAxis: axes,
  yAxis: axes,
  visualMap: { show: false, min: -6, max: 6, inRange: { color: ['#cfe8f3', '#0b3c8c'] } },
  series: frames.map((frame, i) => ({
    type: 'scatter',
    xAxisIndex: i,
    yAxisIndex: i,
    symbolSize: 12,
    itemStyle: { opacity: 1, borderColor: 'white' },
    data: points(frame),
  })),
});
writeFileSync(file, chart.renderToSVGString());
chart.dispose();
console.log(`Wrote ${frames.length} generations to ${file}`);
