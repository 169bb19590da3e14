export interface CatalogueEntry {
  /** What `catalogue` and the command take. Case, spaces and hyphens do not matter. */
  readonly name: string;
  readonly title: string;
  readonly kind: 'still-life' | 'oscillator' | 'spaceship' | 'methuselah' | 'gun' | 'puffer';
  readonly dimensions: number;
  readonly rule: string;
  /** Who found it, and when. */
  readonly credit: string;
  readonly description: string;
  /** The body of an `.rlen` file. */
  readonly cells: string;
}

// prettier-ignore
type Row = [
  name: string, title: string, credit: string, description: string, cells: string, rule?: string,
];

const group = (kind: CatalogueEntry['kind'], rows: Row[], dimensions = 2) =>
  rows.map(([name, title, credit, description, cells, rule = 'B3/S23']) =>
    Object.freeze({ name, title, kind, dimensions, rule, credit, description, cells }),
  );

const CONWAY = 'John Conway, 1970';
const CAMBRIDGE = "John Conway's group, 1970";
const BAYS = 'Carter Bays';
/** docs/discovery.md has the command that finds each. */
const SWEEP = 'Found by game-of-life-n sweep';

// prettier-ignore
export const CATALOGUE: readonly CatalogueEntry[] = Object.freeze([
  ...group('still-life', [
    ['block', 'Block', CAMBRIDGE, 'The commonest still life.', '2o$2o'],
    ['beehive', 'Beehive', CAMBRIDGE, 'The second commonest still life.', 'b2o$o2bo$b2o'],
    ['loaf', 'Loaf', CAMBRIDGE, 'A still life of seven cells.', 'b2o$o2bo$bobo$2bo'],
    ['boat', 'Boat', CAMBRIDGE, 'The one still life of five cells.', '2o$obo$bo'],
    ['tub', 'Tub', CAMBRIDGE, 'A still life of four cells.', 'bo$obo$bo'],
    ['eater', 'Eater 1', "Bill Gosper's group, 1971", 'It destroys a glider and recovers.', '2o$obo$2bo$2b2o'],
  ]),
  ...group('oscillator', [
    ['blinker', 'Blinker', CONWAY, 'Period 2.', '3o'],
    ['toad', 'Toad', 'Simon Norton, 1970', 'Period 2.', 'b3o$3o'],
    ['beacon', 'Beacon', CONWAY, 'Period 2.', '2o$o$3bo$2b2o'],
    ['pulsar', 'Pulsar', CONWAY, 'Period 3.',
      '2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o'],
    ['figure-eight', 'Figure eight', 'Simon Norton, 1970', 'Period 8.', '3o$3o$3o$3b3o$3b3o$3b3o'],
    ['galaxy', "Kok's galaxy", 'Jan Kok, 1971', 'Period 8.',
      '6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o'],
    ['pentadecathlon', 'Pentadecathlon', CONWAY, 'Period 15.', '2bo4bo$2ob4ob2o$2bo4bo'],
  ]),
  ...group('spaceship', [
    ['glider', 'Glider', 'Richard Guy, 1970', 'Period 4, one cell diagonally.', 'bo$2bo$3o'],
    ['lwss', 'Lightweight spaceship', CONWAY, 'Period 4, two cells straight.', 'bo2bo$o$o3bo$4o'],
    ['mwss', 'Middleweight spaceship', CONWAY, 'Period 4, two cells straight.', '3bo$bo3bo$o$o4bo$5o'],
    ['hwss', 'Heavyweight spaceship', CONWAY, 'Period 4, two cells straight.', '3b2o$bo4bo$o$o5bo$6o'],
    ['loafer', 'Loafer', 'Josh Ball, 2013', 'Period 7, one cell straight.',
      'b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o'],
    ['copperhead', 'Copperhead', 'zdr, 2016', 'Period 10, one cell straight.',
      'b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o'],
  ]),
  ...group('methuselah', [
    ['diehard', 'Diehard', 'Finder unknown', 'Vanishes at generation 130.', '6bo$2o$bo3b3o'],
    ['r-pentomino', 'R-pentomino', CAMBRIDGE, 'Settles at generation 1103.', 'b2o$2o$bo'],
    ['acorn', 'Acorn', 'Charles Corderman', 'Settles at generation 5206.', 'bo$3bo$2o2b3o'],
    ['rabbits', 'Rabbits', 'Andrew Trevorrow, 1986', 'Settles at generation 17331.', 'o3b3o$3o2bo$bo'],
  ]),
  ...group('gun', [
    ['gosper-gun', 'Gosper glider gun', 'Bill Gosper, 1970', 'Period 30, and a glider each time.',
      '24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o'],
    ['simkin-gun', 'Simkin glider gun', 'Michael Simkin, 2015', 'Period 120, and a glider each time.',
      '2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo'],
  ]),
  ...group('spaceship', [
    ['glider-4555', "Bays' glider", BAYS, 'Period 4, by (0, 1, 1).', 'o2bo$o2bo$b2o/b2o$b2o', '4555'],
    ['glider-5766', "Bays' 5766 glider", BAYS, "Period 4, by (0, 1, 1): Conway's glider, two cells thick.",
      '$2o/2$2o/2o$2o$2o',
      '5766'],
    ['glider-5655', "Bays' 5655 glider", BAYS, 'Period 7, by (0, 1, 1).',
      '2$bo$obo$b2o/3$bo$bo/bo/obo$bo/b2o$bo',
      '5655'],
  ], 3),
  ...group('puffer', [
    ['puffer-3d', '3D puffer', SWEEP, 'Period 20, by (20, 0, 0), and an oscillator each time.',
      '$7bo8$7bo/9bo$9bo$8bo2$2bo$b2o$2bo2$8bo$9bo$9bo/9bo$9bo$6bobo3$o3$6bobo$9bo$9bo/$7bo3$3bo2$3bo3$7bo/$o$5b2o2$o2$o2$5b2o$o/$7bo3$3bo2$3bo3$7bo/9bo$9bo$6bobo3$o3$6bobo$9bo$9bo/9bo$9bo$8bo2$2bo$b2o$2bo2$8bo$9bo$9bo/$7bo8$7bo',
      'B4/S10..10'],
  ], 3),
  ...group('spaceship', [
    ['glider-4d', '4D glider', "After Richard Guy's glider",
      'Period 4, by (1, 1, 0, 0): the 2D glider, two cells thick on both new axes.',
      'bo$2bo$3o/bo$2bo$3o[3]bo$2bo$3o/bo$2bo$3o',
      'B12/S11..15'],
    ['ship-4d-p2', '4D period 2 ship', SWEEP, 'Period 2, by (0, 0, 0, 1).',
      '$b2o$b2o/b2o$o2bo$o2bo$b2o/b2o$o2bo$o2bo$b2o/$b2o$b2o[3]$b2o$b2o/b2o$o2bo$o2bo$b2o/b2o$o2bo$o2bo$b2o/$b2o$b2o[3]/$b2o$b2o/$b2o$b2o',
      'B12,13/S10..14'],
    ['ship-4d-p2-small', '4D small period 2 ship', SWEEP, 'Period 2, by (0, 0, 0, 1).',
      '/2b2o2$o4bo$o4bo2$2b2o/2b2o2$o4bo$o4bo2$2b2o[3]2$2b2o$2b2o/$2b2o$bo2bo$bo2bo$2b2o/$2b2o$bo2bo$bo2bo$2b2o/2$2b2o$2b2o[3]/2$2b2o$2b2o/2$2b2o$2b2o',
      'B12/S10..15'],
    ['ship-4d-p2-large', '4D large period 2 ship', SWEEP, 'Period 2, by (0, 0, 0, -1).',
      '$2b2o$2b2o/2b2o$bo2bo$bo2bo$2b2o/2b2o$bo2bo$bo2bo$2b2o/$2b2o$2b2o[3]2b2o$bo2bo$bo2bo$2b2o/bo2bo3$bo2bo/bo2bo3$bo2bo/2b2o$bo2bo$bo2bo$2b2o2[3]/$2o2b2o$2o2b2o/$2o2b2o$2o2b2o',
      'B12,13/S11..15'],
    ['ship-4d-p3', '4D period 3 ship', SWEEP, 'Period 3, by (0, 0, 0, 1).',
      '$b2o$b2o/o2bo3$o2bo/o2bo3$o2bo/$b2o$b2o[3]/4o$o2bo$o2bo$4o/4o$o2bo$o2bo$4o[3]/$b2o$b2o/$b2o$b2o',
      'B11,12/S13..17'],
    ['ship-4d-p6', '4D period 6 ship', SWEEP, 'Period 6, by (0, 0, 0, 3).',
      '2$2b2o$2b2o2/2b2o2$o4bo$o4bo2$2b2o/2b2o2$o4bo$o4bo2$2b2o2/2$2b2o$2b2o[3]/2$2b2o$2b2o/$2b2o$bo2bo$bo2bo$2b2o/$2b2o$bo2bo$bo2bo$2b2o/2$2b2o$2b2o[3]2/2$2b2o$2b2o/2$2b2o$2b2o',
      'B12,13/S13..18'],
    ['ship-4d-p7', '4D period 7 ship', SWEEP, 'Period 7, by (0, 0, 0, -2).',
      '$2o2b2o$2o2b2o/2o2b2o3$2o2b2o/2o2b2o3$2o2b2o/$2o2b2o$2o2b2o[3]2o2b2o$2o2b2o$2o2b2o$2o2b2o/2o2b2o3$2o2b2o/2o2b2o3$2o2b2o/2o2b2o$2o2b2o$2o2b2o$2o2b2o',
      'B10/S11..16'],
    ['ship-4d-p16', '4D period 16 ship', SWEEP, 'Period 16, by (-6, 0, 0, 0).',
      '/$2o$2o/$2o$2o[3]$2o$2o/2o$3b2o$3b2o$2o/2o$3b2o$3b2o$2o/$2o$2o[3]$2o$2o/2o$3b2o$3b2o$2o/2o$3b2o$3b2o$2o/$2o$2o[3]/$2o$2o/$2o$2o',
      'B12,13/S12..16'],
  ], 4),
  ...group('spaceship', [
    ['ship-5d', '5D ship', SWEEP, 'Period 1, by (0, 0, 0, 0, -1).',
      '/$b2o$b2o/$b2o$b2o[3]$b2o$b2o/b2o$o2bo$o2bo$b2o/b2o$o2bo$o2bo$b2o/$b2o$b2o[3]$b2o$b2o/b2o$o2bo$o2bo$b2o/b2o$o2bo$o2bo$b2o/$b2o$b2o[3]/$b2o$b2o/$b2o$b2o[4][3]b2o$o2bo$o2bo$b2o/o2bo3$o2bo/o2bo3$o2bo/b2o$o2bo$o2bo$b2o[3]b2o$o2bo$o2bo$b2o/o2bo3$o2bo/o2bo3$o2bo/b2o$o2bo$o2bo$b2o',
      'B20,21/S40..55'],
    ['ship-5d-long', '5D long ship', SWEEP, 'Period 1, by (0, 0, 0, 0, 1).',
      '[3]b2o$o2bo$o2bo$b2o/o2bo3$o2bo/o2bo3$o2bo/b2o$o2bo$o2bo$b2o[3]b2o$o2bo$o2bo$b2o/o2bo3$o2bo/o2bo3$o2bo/b2o$o2bo$o2bo$b2o2[4]/$b2o$b2o/$b2o$b2o[3]$b2o$b2o/b2o$o2bo$o2bo$b2o/b2o$o2bo$o2bo$b2o/$b2o$b2o[3]$b2o$b2o/b2o$o2bo$o2bo$b2o/b2o$o2bo$o2bo$b2o/$b2o$b2o[3]/$b2o$b2o/$b2o$b2o',
      'B19,20/S30..42'],
    ['ship-5d-p3', '5D period 3 ship', SWEEP, 'Period 3, by (-3, 0, 0, 0, 0).',
      '/$2bo$2bo/$2bo$2bo[3]/$o$o/$o$o[3]/$o$o/$o$o[3]/$2bo$2bo/$2bo$2bo[4]/$o$o/$o$o[3]$obo$obo/obo$5bo$5bo$obo/obo$5bo$5bo$obo/$obo$obo[3]$obo$obo/obo$5bo$5bo$obo/obo$5bo$5bo$obo/$obo$obo[3]/$o$o/$o$o[4]/$o$o/$o$o[3]$obo$obo/obo$5bo$5bo$obo/obo$5bo$5bo$obo/$obo$obo[3]$obo$obo/obo$5bo$5bo$obo/obo$5bo$5bo$obo/$obo$obo[3]/$o$o/$o$o[4]/$2bo$2bo/$2bo$2bo[3]/$o$o/$o$o[3]/$o$o/$o$o[3]/$2bo$2bo/$2bo$2bo',
      'B20/S30..36'],
  ], 5),
]);

const plain = (name: string): string => name.toLowerCase().replace(/['’\s_-]/g, '');

/** The entry with this name or title. */
export const entryNamed = (name: string): CatalogueEntry | undefined =>
  CATALOGUE.find((entry) => [entry.name, entry.title].map(plain).includes(plain(name)));
