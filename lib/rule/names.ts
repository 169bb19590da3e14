/** Rules known by name. The 3D ones are from Softology's collection. */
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

/** A mark counts for nothing only where it joins the words of a name. */
const plain = (name: string): string =>
  name
    .toLowerCase()
    .replace('&', 'and')
    .replaceAll(' ', '')
    .replace(/(?<=[a-z\d])['’_-](?=\d*[a-z])/g, '');

const BY_PLAIN_NAME = new Map(
  Object.entries(NAMED_RULES).map(([name, rule]) => [plain(name), rule]),
);

/** What a name stands for, whatever its case, spaces and apostrophes. */
export function ruleNamed(name: string): string | undefined {
  const wanted = plain(name)
    .replace(/^conways?(life|gameoflife)?$|^gameoflife$/, 'life')
    .replace(/^boscosrule$/, 'bosco');
  return BY_PLAIN_NAME.get(wanted);
}
