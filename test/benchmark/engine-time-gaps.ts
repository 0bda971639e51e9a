/** Tasks of our own on which time is hard. Each verdict is worked out by hand. */
const task = (name, variables, body, property, expected, settings = {}) => ({
  name,
  expected,
  task: {
    sources: [
      {
        path: 'main.st',
        text: `PROGRAM Main VAR_INPUT go : BOOL; END_VAR VAR q : BOOL; ${variables} END_VAR ${body} END_PROGRAM`,
      },
    ],
    settings,
    property,
    assumptions: [],
  },
})

const BLINKER = [
  'wait, on, off : TON; lamp : BOOL;',
  `on(IN := NOT off.Q, PT := T#500ms); off(IN := on.Q, PT := T#500ms);
   wait(IN := go, PT := T#1h); lamp := on.Q AND wait.Q; q := wait.Q OR lamp;`,
]

const SINCE = [
  'start, spent : TIME; running : BOOL;',
  'IF go AND NOT running THEN start := TIME(); END_IF; running := go; spent := TIME() - start; q := go AND spent >= T#30s;',
]

const links = Array.from({ length: 8 }, (_, at) => `t${at}`)
const CHAIN = [
  `${links} : TON;`,
  `${links.map((name, at) => `${name}(IN := ${at === 0 ? 'go' : `t${at - 1}.Q`}, PT := T#5s);`).join(' ')} q := t7.Q;`,
]

const ONE = ['t : TON;', 't(IN := go, PT := T#1m); q := t.Q;']
const TWO = ['a, b : TON;', 'a(IN := go, PT := T#1m); b(IN := go, PT := T#2m); q := b.Q AND NOT a.Q;']
const VARYING = { cycleTime: { min: 5, max: 20 } }

const within = (limit) => `whenever go then q OR NOT go within T#${limit}`

export const timeGaps = [
  task('a blinker beside an hour', ...BLINKER, 'never lamp', 'false'),
  task('a deadline beside a blinker', ...BLINKER, within('1h'), 'true'),
  task('TIME() - start, in time', ...SINCE, within('30s20ms'), 'true', { dialect: 'codesys' }),
  task('TIME() - start, too soon', ...SINCE, within('29s'), 'false', { dialect: 'codesys' }),
  task('eight timers, in time', ...CHAIN, within('40s'), 'true'),
  task('eight timers, too soon', ...CHAIN, within('39s990ms'), 'false'),
  task('a varying cycle, in time', ...ONE, within('1m20ms'), 'true', VARYING),
  task('a varying cycle, too soon', ...ONE, within('59s'), 'false', VARYING),
  task('a varying cycle, two timers in order', ...TWO, 'never q', 'true', VARYING),
]
