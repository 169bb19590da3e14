import { extname } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { PictureOptions } from '../render';
import { checkWritable } from './files';
import { addInputOptions, between, type InputOptions, list, sizes, UsageError } from './flags';
import { wholeNumber } from './flags';
import type { RenderFormat } from './render-job';

interface Flags extends InputOptions, Omit<PictureOptions, 'size' | 'history' | 'turntable'> {
  readonly output: string;
  readonly format?: string;
  readonly from?: number;
  readonly history?: number | true;
  readonly turntable?: number | true;
  readonly pixels?: PictureOptions['size'];
}

const FORMATS: readonly RenderFormat[] = ['png', 'gif', 'mp4', 'webm', 'stl', 'glb'];

/** The flags that a mesh has no use for. */
// prettier-ignore
const PICTURE_FLAGS = [
  'history', 'pixels', 'width', 'height', 'cellSize', 'crop', 'slices', 'axes', 'at',
  'azimuth', 'elevation', 'turntable', 'background', 'fps',
] as const;

const EXAMPLES = `
Examples:
  $ game-of-life-n render pyroclastic -o pyroclastic.gif
  $ game-of-life-n render gosper-gun -g 120 --history -o gun.png
  $ game-of-life-n render --rule W110 --size 400 -o rule110.png
  $ game-of-life-n render amoeba -g 99 --turntable 300 --width 1920 --height 1080 -o film.mp4
  $ game-of-life-n render glider-4d --axes x,y,w --palette gold,teal -o glider.gif
  $ game-of-life-n render r-pentomino -g 40 -o tower.stl`;

export function addRenderCommand(program: Command): void {
  const side = wholeNumber(16, 8192);
  addInputOptions(program.command('render'))
    .description('make a picture, an animation, a film or a mesh, in any dimension')
    .requiredOption('-o, --output <file>', `a file ending in ${FORMATS.join(', ')}; - for stdout`)
    .addOption(new Option('-f, --format <format>', 'in place of the extension').choices(FORMATS))
    .option(
      '-g, --generations <n>',
      'a PNG or a 3D mesh shows the last; all else shows them all (default: 0, or 100 frames)',
      wholeNumber(),
    )
    .option('--from <n>', 'generations to skip first', wholeNumber())
    .option('--every <n>', 'generations a frame, a row or a layer', wholeNumber(1))
    .option('--history [n]', 'show a fading trail, 5 frames long if not given', wholeNumber(0, 250))
    .option('--pixels <size>', 'the most pixels across and down, such as 500 or 800x600', pixels)
    .option('--width <n>', 'exactly so many pixels across', side)
    .option('--height <n>', 'exactly so many pixels down', side)
    .option('--cell-size <n>', 'pixels for each cell, in place of --pixels', wholeNumber(1, 512))
    .option('--crop', 'frame the live cells, not the whole grid')
    .option('--slices', 'show 3D as flat slices, not voxels')
    .option('--axes <axes>', 'show voxels of three axes, such as x,y,w or 0,1,3', axes)
    .option('--at <coordinates>', 'where to cut the other axes (default: see through them)', at)
    .option('--azimuth <degrees>', 'the camera, round z (default: 35)', between(-360, 360))
    .option('--elevation <degrees>', 'the camera, above level (default: 28)', between(-90, 90))
    .option('--turntable [n]', 'go round in n frames, 120 if not given', wholeNumber(2, 10_000))
    .addOption(new Option('--theme <theme>', 'the colours').choices(['dark', 'light']))
    .option('--palette <colours>', "the states' colours, or a gradient: gold,f80,0044aa", list)
    .option('--background <colour>', 'a colour, or transparent')
    .option('--fps <n>', 'frames a second (default: 12.5 in a GIF, 30 in a film)', between(1, 120))
    .addHelpText('after', EXAMPLES)
    .action(render);
}

async function render(input: string | undefined, flags: Flags): Promise<void> {
  const { output, format: name = extname(output).slice(1).toLowerCase() } = flags;
  const format = FORMATS.find((known) => known === name);
  if (!format) {
    throw new UsageError(
      `Cannot tell what to draw in ${output}; end it in one of ${FORMATS.join(', ')}, or give --format`,
    );
  }
  const fault = faultIn(flags, format);
  if (fault) throw new UsageError(fault);
  await checkWritable(output);
  const start = (await (await import('./input')).spaceFrom(input, flags)).step(flags.from ?? 0);
  await (await import('./render-job')).draw(start, output, format, optionsOf(flags));
}

function faultIn(flags: Flags, format: RenderFormat): string | undefined {
  const { output, pixels, cellSize, width, height, background, fps = 1 } = flags;
  if (pixels && cellSize) return 'Give --pixels or --cell-size, not both';
  if (pixels && (width ?? height)) return 'Give --pixels, or --width and --height, not both';
  if (format === 'gif' && fps > 50) return 'A GIF has --fps of at most 50';
  if (format === 'mp4' && background === 'transparent') {
    return 'An mp4 cannot be transparent; write a .webm, a .gif or a .png';
  }
  if (format === 'mp4' && [width, height].some((side = 0) => side % 2)) {
    return 'An mp4 needs an even --width and --height; a .webm takes any';
  }
  if ((format === 'mp4' || format === 'webm') && output === '-' && process.stdout.isTTY) {
    return 'A terminal cannot show a film; give -o a file, or pipe it to a player';
  }
  const unused = PICTURE_FLAGS.find((key) => flags[key] !== undefined);
  if (unused && (format === 'stl' || format === 'glb')) {
    return `--${unused.replace('cellSize', 'cell-size')} is for pictures, and a .${format} is a mesh`;
  }
}

function optionsOf(flags: Flags): PictureOptions {
  const { generations, every, theme, palette, history, turntable } = flags;
  const given = Object.fromEntries(PICTURE_FLAGS.map((key) => [key, flags[key]]));
  const { pixels: size, ...same } = given as Partial<Flags>;
  return {
    ...same,
    ...{ generations, every, theme, palette, size },
    history: history === true ? 5 : history,
    turntable: turntable === true ? 120 : turntable,
  };
}

function pixels(text: string): [number, number] {
  const [width, height = width, extra] = sizes(text);
  if (extra === undefined) return [width, height];
  throw new InvalidArgumentError('Give one size or two, such as 500 or 800x600.');
}

function axes(text: string): number[] {
  const names = list(text.toLowerCase().replace(/([a-z])(?=[a-z])/g, '$1,'));
  const found = names.map((name) => (/^\d+$/.test(name) ? +name : [...'xyzwvu'].indexOf(name)));
  if (found.length === 3 && new Set(found).size === 3 && !found.includes(-1)) return found;
  throw new InvalidArgumentError('Give three different axes, such as x,y,w or 0,1,3.');
}

function at(text: string): number[] {
  if (list(text).every((part) => /^-?\d+$/.test(part))) return list(text).map(Number);
  throw new InvalidArgumentError('Give a whole number for each axis left out, such as 4 or 4,-1.');
}
