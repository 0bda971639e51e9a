import { describe, expect, test } from 'vitest'
import { tellStory } from '../../src-main/explain/story/story.ts'
import { exportTest } from '../../src-main/explain/tcunit/export.ts'
import { durationText, storyText } from '../../src-main/program/story.ts'
import { runTool } from '../../src-main/verifiers/run-tool.ts'

const taskOf = (text, property, more = {}) => ({
  sources: [{ path: 'p.st', text }],
  settings: {},
  assumptions: [],
  property,
  ...more,
})
const run = (task) => runTool({ task, tool: 'builtin', timeoutSeconds: 30 })

async function told(task, trace?) {
  const story = await tellStory({ task, trace: trace ?? (await run(task)).trace, seconds: 60 })
  const { parts, ending } = storyText(story)
  const [causes, effects] = parts.map(({ lines }) => lines.map(({ when, what }) => `${when}: ${what}`))
  return { story, causes, effects, ending }
}

const VALVE = `FUNCTION_BLOCK Valve
VAR_INPUT Permit, Force, Lamp : BOOL; Level, Noise : INT; END_VAR
VAR_OUTPUT Open, Shown : BOOL; END_VAR VAR Delay : TON; Ticks : INT; END_VAR
Ticks := Ticks + 1;
Shown := Lamp AND Noise > 3;
Delay(IN := Force AND Level > 90, PT := T#200ms);
Open := Permit OR Delay.Q;
END_FUNCTION_BLOCK`
const INTERLOCK = 'always Open -> Permit'

describe('a story', () => {
  test('keeps of a noisy trace what the violation needs, with numbers at their thresholds', async () => {
    const trace = Array.from({ length: 60 }, (_, at) => ({
      $cycle: at + 1,
      Permit: at < 50 && at % 3 === 0 ? true : at > 19 && at < 50,
      Force: at >= 20 || at % 2 === 0,
      Lamp: at % 2 === 1,
      Level: 500 + at,
      Noise: 7 * at,
    }))
    const { story, causes, effects, ending } = await told(taskOf(VALVE, INTERLOCK), trace)
    expect(causes).toEqual(['cycle 1: Force becomes TRUE; Level becomes 91', 'throughout: Permit stays FALSE'])
    expect(effects).toEqual(['cycle 21 (200 ms): Delay.Q and Open become TRUE'])
    expect(ending).toBe('The requirement fails in cycle 21 (200 ms): Permit is FALSE and Open is TRUE.')
    expect(story.signals.map(({ name }) => name)).toEqual(['Force', 'Level', 'Permit', 'Delay.Q', 'Open'])
    expect(story.moments.map(({ cycle }) => cycle)).toEqual([1, 20, 21])
  })

  test('names the input that has to stay, and the one bit of a word that matters', async () => {
    const text = `PROGRAM P VAR_INPUT Status : WORD; Stop, Idle : BOOL; END_VAR VAR_OUTPUT Run : BOOL; END_VAR
      Run := Status.5 AND NOT Stop; END_PROGRAM`
    const { causes } = await told(taskOf(text, 'never Run'), [{ $cycle: 1, Status: 0xffff, Stop: false, Idle: true }])
    expect(causes).toEqual(['cycle 1: Status becomes 16#20', 'throughout: Stop stays FALSE'])
  })

  test('tells a command once, however long the tool repeats it, and many pulses as one event', async () => {
    const text = `PROGRAM P VAR_INPUT Pulse : BOOL; END_VAR VAR Armed : BOOL; Count : CTU; END_VAR
      Count(CU := Pulse, R := NOT Armed, PV := 6); END_PROGRAM`
    const { causes } = await told(taskOf(text, 'never Count.Q'))
    expect(causes).toEqual([
      'cycle 1: Pulse changes 11 times up to cycle 11, the last time to TRUE; Armed is set to TRUE from outside',
    ])
  })

  test('says where the PLC stops, and with which values', async () => {
    const text = 'PROGRAM P VAR_INPUT a, b : INT; END_VAR VAR q : INT; END_VAR\nq := b / (a - 4);\nEND_PROGRAM'
    const { causes, ending } = await told(taskOf(text, 'no runtime errors'))
    expect(causes).toEqual(['cycle 1: a becomes 4'])
    expect(ending).toMatch(/division by zero.* at p\.st:2:\d+ in cycle 1: a is 4\.$/)
  })

  test('of a lasso says what repeats', async () => {
    const { ending } = await told(taskOf(VALVE.replace('Ticks + 1', '0'), 'ltl G(Lamp -> F Shown)'))
    expect(ending).toMatch(/The cycles from \d on repeat for ever\.$/)
  })

  test('is refused for a trace that violates nothing', async () => {
    await expect(told(taskOf(VALVE, INTERLOCK), [{ $cycle: 1, Permit: true }])).rejects.toThrow('spurious')
  })

  test.each([
    [999, '999 ms'],
    [10_010, '10.01 s'],
    [150_000, '2 min 30 s'],
    [7_200_020, '2 h 20 ms'],
  ])('writes %d ms as %s', (milliseconds, text) => expect(durationText(milliseconds)).toBe(text))
})

describe('a TcUnit test', () => {
  const exported = async (task) => exportTest({ task, trace: (await run(task)).trace, name: 'R1', timeoutSeconds: 30 })

  const MIXER = `TYPE Phase : (Idle, Mixing); END_TYPE
  FUNCTION_BLOCK Mixer
  VAR_INPUT Start : BOOL; END_VAR VAR_IN_OUT Count : INT; END_VAR VAR_OUTPUT State : Phase; END_VAR
  VAR Lid AT %I* : BOOL; END_VAR
  IF Start AND Count > 3 THEN State := Mixing; END_IF;
  Start := FALSE;
  END_FUNCTION_BLOCK`
  const ASSERTED =
    'PROGRAM P VAR_INPUT a : BOOL; END_VAR VAR b : BOOL; END_VAR\nb := a;\n//#ASSERT NOT b : low\nEND_PROGRAM'
  const HALF = 'FUNCTION Half : INT VAR_INPUT x : INT; END_VAR Half := x / 2; END_FUNCTION'

  test.each([
    [VALVE, INTERLOCK, ['Permit OR Delay.Q', 'Permit'], {}],
    [VALVE, INTERLOCK, ['Permit OR Delay.Q', 'Permit'], { settings: { cycleTime: { min: 5, max: 500 } } }],
    [VALVE, 'whenever Force AND Level > 90 then Open OR NOT Force OR Level <= 90 within T#150ms', ['200', '150'], {}],
    [
      MIXER,
      'always State = Mixing AND prev(State) = Idle -> Start AND NOT Lid',
      ['IF Start', 'IF NOT Lid AND Start'],
      {},
    ],
    [ASSERTED, 'assert low', ['b := a', 'b := FALSE'], {}],
    [HALF, 'always Half + Half >= x', ['x / 2', 'x / 2 + x MOD 2'], { assumptions: ['x >= 0'] }],
  ])('%#: fails on the program, and not once that is mended', async (text, property, [fault, mend], more) => {
    const { files, fails, remark } = await exported(taskOf(text, property, more))
    expect([fails, remark]).toEqual([true, expect.stringContaining('It fails')])
    const sources = [
      { path: 'p.st', text: text.replace(fault, mend) },
      ...files.map(({ name, content }) => ({ path: name, text: content })),
    ]
    expect((await run({ ...taskOf('', 'test fb_R1.R1'), sources })).verdict).toBe('true')
  })

  test('writes what TwinCAT protects through its address', async () => {
    const { files } = await exported(taskOf(MIXER, 'never Lid'))
    expect(files[0].content).toContain('WRITE_PROTECTED_BOOL(Ptr := ADR(sbUnit.Lid), Value := TRUE);')
  })

  test('is refused with its reason where a test cannot do what the story needs', async () => {
    const text = `PROGRAM P VAR RETAIN kept : BOOL; END_VAR VAR n : INT; END_VAR
      IF n = 0 AND NOT kept THEN kept := TRUE; n := 5; END_IF; END_PROGRAM`
    await expect(exported(taskOf(text, 'never kept AND n = 0'))).rejects.toThrow('warm restart')
    await expect(exported(taskOf(VALVE, INTERLOCK, { settings: { dialect: 'siemens' } }))).rejects.toThrow('TwinCAT')
  })
})
