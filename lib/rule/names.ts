/** The named rules that have a seeding recipe. The 3D ones are from Softology's collection. */
export const NAMED_RULES: Readonly<Record<string, string>> = {
  Life: 'B3/S23',
  HighLife: 'B36/S23',
  Seeds: 'B2/S',
  'Day & Night': 'B3678/S34678',
  'Life without Death': 'B3/S012345678',
  '2x2': 'B36/S125',
  '34 Life': 'B34/S34',
  Anneal: 'B4678/S35678',
  Diamoeba: 'B35678/S5678',
  Maze: 'B3/S12345',
  Morley: 'B368/S245',
  Replicator: 'B1357/S1357',
  'Just Friends': 'B2-a/S12',
  "Brian's Brain": '/2/3',
  'Star Wars': '345/2/4',
  Bosco: 'R5,C0,M1,S34..58,B34..45,NM',
  '445': '4/4/5/M',
  Amoeba: '9-26/5-7,12-13,15/5/M',
  Builder: '2,6,9/4,6,8-9/10/M',
  Clouds: '13-26/13-14,17-19/2/M',
  Coral: '5-8/6-7,9,12/4/M',
  Crystal: '0-6/1,3/2/N',
  Pyroclastic: '4-7/6-8/10/M',
};

/** Other names, from Mirek Wójtowicz's lexicon and the ConwayLife community, as survival/birth. */
export const MORE_NAMES = `
  Amoeba 1358/357, AntiLife 01234678/0123478, Assimilation 4567/345, Bacteria 456/34,
  Blinkers 2/345, Bugs 15678/3567, Coagulations 235678/378, Coral 45678/3,
  Corrosion of Conformity 124/3, Dance 35/34, DotLife 023/3, DrighLife 23/367, DryFlock 12/37,
  DryLife 23/37, EightFlock 128/3, EightLife 238/3, Electrified Maze 12345/45, Eppstein 236/35,
  Flakes 012345678/3, Flock 12/3, Fredkin 02468/1357, Gems 4568/3457, Gems Minor 456/34578,
  Gnarl 1/1, H-trees 012345678/1, HighFlock 12/36, Holstein 4678/35678, HoneyFlock 128/38,
  HoneyLife 238/38, Iceballs 5678/25678, Invertamaze 0124/028, IronLife 238/36,
  Live Free or Die 0/2, LongLife 5/345, LowDeath 238/368, LowLife 13/3, Maze with Mice 12345/37,
  Mazectric 1234/3, Mazectric with Mice 1234/37, Move 245/368, Pedestrian Life 23/38,
  Persian Rug /234, Plow World 012345678/378, Pseudo Life 238/357, Serviettes /234,
  Slow Blob 125678/367, SnowLife 1237/3, Stains 235678/3678, Vote 45678/5678,
  Walled Cities 2345/45678, 3-4 Life 34/34, tlife 2-i34q/3,
  Banners 2367/3457/5, BelZhab 23/23/8, BelZhab Sediment 145678/23/8, Bloomerang 234/34678/24,
  Bombers 345/24/25, Brain 6 6/246/3, Burst 0235678/3468/9, Burst II 235678/3468/9,
  Caterpillars 124567/378/4, Chenille 05678/24567/6, Circuit Genesis 2345/1234/8, Cooties 23/2/8,
  Ebb & Flow 012478/36/18, Ebb & Flow II 012468/37/18, Faders 2/2/25, Fireworks 2/13/21,
  Flaming Starbows 347/23/8, Frogs 12/34/3, Frozen Spirals 356/23/6, Glisserati 035678/245678/7,
  Glissergy 035678/245678/5, Lava 12345/45678/8, Lines 012345/458/3, Living on the Edge 345/3/6,
  Meteor Guns 01245678/3/8, Nova 45678/2478/25, OrthoGo 3/2/4, Prairie on Fire 345/34/6,
  RainZha 2/23/8, Rake 3467/2678/6, SediMental 45678/25678/4, Snake 03467/25/6,
  SoftFreeze 13458/38/6, Spirals 2/234/5, Sticks 3456/2/6, Swirl 23/34/8, ThrillGrill 1234/34/48,
  Transers 345/26/5, Transers II 0345/26/6, Wanderers 345/34678/5, Worms 3467/25/6,
  Xtasy 1456/2356/16`;

/** A hyphen, an underscore or an apostrophe is dropped only where it joins the words of a name. */
const plain = (name: string): string =>
  name
    .toLowerCase()
    .replace('&', 'and')
    .replaceAll(' ', '')
    .replace(/(?<=[a-z\d])['’_-](?=\d*[a-z])/g, '');

let meanings: [name: string, rule: string][] | undefined;

/**
 * What a name stands for, whatever its case, spaces and apostrophes. Of two meanings, the later is
 * the one for 2D.
 */
export function ruleNamed(name: string, dimensions?: number): string | undefined {
  meanings ??= [
    ...Object.entries(NAMED_RULES),
    ...MORE_NAMES.split(',').map((entry) => entry.trim().split(/ (?=\S+$)/)),
  ].map(([name, rule]) => [plain(name), rule]);
  const wanted = plain(name)
    .replace(/^conways?(life|gameoflife)?$|^gameoflife$/, 'life')
    .replace(/^boscosrule$/, 'bosco');
  return meanings[dimensions === 2 ? 'findLast' : 'find'](([known]) => known === wanted)?.[1];
}
