import { expect, test } from 'vitest'
import { configuration, every, program, verdict } from './programs.ts'

/** A fast task calls `Poll` on the instance whose body the top runs. The body keeps `state` at 0 or 1. */
const project = (poll, { body = '', more = '' } = {}) =>
  `FUNCTION_BLOCK Part VAR_OUTPUT n : INT; END_VAR METHOD Step n := n + 1; END_METHOD END_FUNCTION_BLOCK
   FUNCTION Spoil VAR_INPUT it : POINTER TO Device; END_VAR it^.Force(); END_FUNCTION
   FUNCTION_BLOCK Device VAR_OUTPUT state, polls : INT; END_VAR VAR part : Part; p : POINTER TO INT; ${more} END_VAR
     METHOD Poll ${poll} END_METHOD
     METHOD Force state := 7; END_METHOD
     state := SEL(state = 0, 0, 1); ${body}
   END_FUNCTION_BLOCK
   VAR_GLOBAL device : Device; END_VAR` +
  program('seen : INT;', 'device(); seen := device.state;') +
  program('', 'device.Poll();', 'Serial') +
  configuration({ Slow: every(10, 5), Fast: every(1, 1) }, ['m WITH Slow : Main', 's WITH Fast : Serial'])

test.each([
  ['another member', 'polls := polls + 1; part.Step();', {}, 'true'],
  ['absent code on another member', 'line(count := polls);', { more: 'line : Driver;' }, 'true'],
  ['the member', 'state := 7;', {}, 'false'],
  ['the member, in a method that it calls', 'Force();', {}, 'false'],
  ['the member, through THIS', 'THIS^.Force();', {}, 'false'],
  ['the member, in a function that gets THIS', 'Spoil(THIS);', {}, 'false'],
  [
    'the member, by an address that the body takes',
    'IF p <> 0 THEN p^ := 7; END_IF',
    { body: 'p := ADR(state);' },
    'false',
  ],
  [
    'the member, by absent code that the body gave it to',
    'line();',
    { more: 'line : Driver;', body: 'line(x := state); state := 0;' },
    'false',
  ],
])('a method that another task calls writes %s', async (_what, poll, options, expected) => {
  expect(await verdict(project(poll, options), 'always seen <= 1', { top: 'Main' })).toBe(expected)
})

const BLOCK = 'FUNCTION_BLOCK B VAR k, r : BOOL; END_VAR r := k; END_FUNCTION_BLOCK'

test.each([
  ['owns an instance', 'PROGRAM O VAR b : B; END_VAR b.k := TRUE; b(); IF ) END_PROGRAM', 'false'],
  ['extends it', 'FUNCTION_BLOCK H EXTENDS B k := TRUE; SUPER^(); IF ) END_FUNCTION_BLOCK', 'false'],
  ['has a variable of the same name', 'PROGRAM O VAR k : BOOL; END_VAR k := TRUE; IF ) END_PROGRAM', 'true'],
])('a member of a top block, beside a broken POU that %s', async (_what, text, expected) => {
  const sources = [
    { path: 'a.st', text: BLOCK },
    { path: 'b.st', text },
  ]
  expect(await verdict('', 'never r', { top: 'B', sources, dialect: 'codesys' })).toBe(expected)
})

test('a call with no argument of what no file declares may be an action', async () => {
  const text = program('q : BOOL := FALSE;', 'Missing();')
  expect(await verdict(text, 'never q', { dialect: 'codesys' })).toBe('false')
})

test.each([
  ['a method', 'device.Spoil();', 'false'],
  ['an action', 'device.Act();', 'false'],
  ['a method that calls the action', 'device.Indirect();', 'false'],
  ["a method of the instance's owner", 'owner.Poll();', 'false'],
  ['its name', 'device.io := 7;', 'false'],
  ['nothing, if the action does not use it', 'device.Idle();', 'true'],
  ['nothing, if the instance is another', 'spare(io := y); spare.Spoil(); y := device.n;', 'true'],
])('other code writes the VAR_IN_OUT that the top has given an instance, through %s', async (_what, call, expected) => {
  const text =
    `FUNCTION_BLOCK Device VAR_IN_OUT io : INT; END_VAR VAR_OUTPUT n : INT; END_VAR
       METHOD Spoil io := 7; END_METHOD METHOD Indirect Act(); END_METHOD
       ; ACTION Act: io := 7; END_ACTION ACTION Idle: n := 1; END_ACTION
     END_FUNCTION_BLOCK
     FUNCTION_BLOCK Owner VAR_IN_OUT io : INT; END_VAR VAR part : Device; END_VAR
       METHOD Poll part.Act(); END_METHOD part(io := io);
     END_FUNCTION_BLOCK
     VAR_GLOBAL device : Device; owner : Owner; END_VAR` +
    program('x : INT := 1;', 'device(io := x); owner(io := x);') +
    program('spare : Device; y : INT;', call, 'Other')
  expect(await verdict(text, 'always x = 1', { top: 'Main', dialect: 'codesys' })).toBe(expected)
})
