import { extname } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Picture, PictureOptions } from '../render';
import { addInputOptions, checkWritable, type InputOptions, progressLine, sizes } from './io';
import { UsageError, wholeNumber, writeOutput } from './io';

interface Flags extends InputOptions, Omit<PictureOptions, 'size' | 'history'> {
  readonly output: string;
  readonly format?: string;
  readonly from?: number;
  readonly history?: number | true;
  readonly pixels?: PictureOptions['size'];
}

const FORMATS = ['png', 'gif'];

const EXAMPLES = `
Examples:
  $ game-of-life-n render pyroclastic -o pyroclastic.gif
  $ game-of-life-n render gosper-gun -g 120 --history -o gun.png
  $ game-of-life-n render --rule W110 --size 400 -o rule110.png`;

export function addRenderCommand(program: Command): void {
  addInputOptions(program.command('render'))
    .description('draw a PNG or an animated GIF, in any dimension')
    .requiredOption('-o, --output <file>', 'a .png or .gif file, or - for stdout')
    .addOption(new Option('-f, --format <format>', 'in place of the extension').choices(FORMATS))
    .option(
      '-g, --generations <n>',
      'a PNG shows the last; a GIF or a 1D diagram shows all (default: 0, or 100 frames)',
      wholeNumber(),
    )
    .option('--from <n>', 'generations to skip first', wholeNumber())
    .option('--every <n>', 'generations a frame, or a row of a 1D diagram', wholeNumber(1))
    .option('--history [n]', 'show a fading trail, 5 frames long if not given', wholeNumber(0, 250))
    .option('--pixels <size>', 'the most pixels across and down, such as 500 or 800x600', pixels)
    .option('--cell-size <n>', 'pixels for each cell, in place of --pixels', wholeNumber(1, 512))
    .option('--crop', 'frame the live cells, not the whole grid')
    .option('--slices', 'show 3D as flat slices, not voxels')
    .addOption(new Option('--theme <theme>', 'the colours').choices(['dark', 'light']))
    .option('--fps <n>', "a GIF's frames a second (default: 12.5)", rate)
    .addHelpText('after', EXAMPLES)
    .action(render);
}

async function render(input: string | undefined, flags: Flags): Promise<void> {
  const { output, format = extname(output).slice(1).toLowerCase() } = flags;
  if (!FORMATS.includes(format)) {
    throw new UsageError(
      `Cannot tell what to draw in ${output}; end it in .png or .gif, or give --format`,
    );
  }
  if (flags.pixels && flags.cellSize)
    throw new UsageError('Give --pixels or --cell-size, not both');
  await checkWritable(output);
  const start = (await (await import('./input')).startFrom(input, flags)).step(flags.from ?? 0);

  const { generations, every, cellSize, crop, slices, theme } = flags;
  const history = flags.history === true ? 5 : flags.history;
  const options = {
    generations,
    every,
    history,
    size: flags.pixels,
    cellSize,
    crop,
    slices,
    theme,
  };
  const { renderFrames, renderPng } = await import('../render');
  const { encodeGif } = await import('../render/encode');
  await writeOutput(
    output,
    format === 'png'
      ? renderPng(start, options)
      : encodeGif(counted(renderFrames(start, options)), flags.fps),
  );
}

function* counted(frames: Iterable<Picture>): Generator<Picture> {
  const progress = progressLine();
  let count = 0;
  try {
    for (const frame of frames) {
      progress.show(`frame ${++count}`);
      yield frame;
    }
  } finally {
    progress.clear();
  }
}

function pixels(text: string): [number, number] {
  const [width, height = width, extra] = sizes(text);
  if (extra === undefined) return [width, height];
  throw new InvalidArgumentError('Give one size or two, such as 500 or 800x600.');
}

function rate(text: string): number {
  if (Number(text) >= 1 && Number(text) <= 50) return Number(text);
  throw new InvalidArgumentError('Give a number from 1 to 50.');
}
