// No real tool runs here. recorded.test.ts has real outputs. The lines below are those that these sources print:
// CPAchecker 45029808f6, PeSCo 4c41f90, Symbiotic d4c1cf5, ESBMC a670194df9, FuSeBMC 61886ab, Deagle 2e01c91,
// Theta 9538c9ce76, Ultimate 2f4433ab95, 2LS 9a9ad377, Pono fdb7b6ff, rIC3 1.4.1, 1.5.2 and 7149d56, Eldarica 7662fc6
// and Kind 2 38534885. Those of BRICK, Yogar-CBMC and DIVINE are what BenchExec 1e119dcf reads.
import { readFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { resourcePath } from '../../src-main/io/locations.ts'
import { discover } from '../../src-main/verifiers/discover.ts'
import { findTool } from '../../src-main/verifiers/catalogue.ts'
import { DOCUMENTED_TOOLS } from '../../src-main/verifiers/documented-tools.ts'
import { taskOf, useStandIns } from './stand-ins.ts'

const { printing, script, seen, run, home } = useStandIns()

async function install(id, text, exit = 0) {
  for (const { name } of (await findTool(id)).executables) printing(name, text, exit)
}

/** The first command's arguments, with what varies from run to run taken out. */
const argumentsOf = ({ commands }) =>
  commands[0]
    .slice(1)
    .join(' ')
    .replaceAll(home, 'HOME')
    .replaceAll(tmpdir(), '')
    .replace(/[\\/]scanbench-run-\w+/g, 'DIR')
    .replace(/(HOME|DIR)\\/g, '$1/')
    .replace(/\.bat\b/, '')
    .replace(/\b5\d\d(?=s?\b)/, 'T')

const ESBMC =
  'model.c --64 --no-bounds-check --no-pointer-check --no-div-by-zero-check --no-align-check --force-malloc-success'
const kind2 = (answer, more = '') =>
  `[\n{"objectType":"log","level":"info","source":"parse","value":"kind2 v2.3.0"},\n{"objectType":"property","name":"no_violation","answer":{"value":"${answer}"}${more}}\n]`

describe('tools that are known from their documentation', () => {
  test.each([
    ['cpachecker', '-default -heap 700M -benchmark -timelimit Ts -spec unreach-call.prp -64 model.c'],
    ['cpa-seq', '-svcomp21 -heap 700M -benchmark -timelimit Ts -spec unreach-call.prp -64 model.c'],
    ['pesco', '--memory 700M --timelimit T --spec unreach-call.prp --data_model LP64 model.c'],
    ['symbiotic', '--sv-comp --prp=unreach-call.prp --64 --timeout=T model.c'],
    ['esbmc', `${ESBMC} --unwind 21 --no-unwinding-assertions`],
    ['esbmc-incr', `${ESBMC} --incremental-bmc --unlimited-k-steps`],
    ['esbmc-kind', `${ESBMC} --k-induction --unlimited-k-steps`],
    ['fusebmc', '-s incr -p DIR/coverage-error-call.prp --arch 64 DIR/model.c'],
    ['brick', '--64 model.c'],
    ['yogar-cbmc', '--no-unwinding-assertions model.c'],
    ['divine', 'HOME/divine unreach-call.prp --64 model.c'],
    ['deagle', 'unreach-call.prp model.c --64'],
    ['theta', 'model.c --property unreach-call.prp --architecture LP64 --memlimit 1048576000'],
    ['ultimate-automizer', '--spec unreach-call.prp --file model.c --architecture 64bit --witness-dir DIR'],
    ['2ls', '--64 --heap --arrays --values-refine --k-induction --competition-mode model.c'],
    ['pono', '-e mbic3 -k 1000000 --witness model.btor2'],
    ['eldarica', '-hsmt model.smt2'],
    ['nusmv', '-dynamic -source commands model.smv'],
    ['nuxmv', '-source commands model.smv'],
    ['kind2', '-json --timeout T --smt_solver Z3 --z3_bin HOME/z3 model.lus'],
  ])('the command line of %s', async (id, expected) => {
    await install(id, '')
    expect(argumentsOf(await run(id, taskOf(), { memoryMb: 1000 }))).toBe(expected)
  })

  // After bin/cpachecker in CPAchecker 0f773e03.
  test.each(['cpachecker', 'cpa-seq'])('%s starts with no memory limit, though it needs a heap size', async (id) => {
    script(id, `/-heap [1-9]\\d*M/.test(args.join(' ')) ? print('Verification result: TRUE.') : process.exit(1)`)
    expect((await run(id)).verdict).toBe('true')
  })

  // After lustreParser.mly in Kind 2 38534885: only a quoted name is a property's name.
  test('Kind 2 answers under the name that the model gives its property', async () => {
    printing('z3')
    const name = `/--%PROPERTY "(.*)"/.exec(fs.readFileSync('model.lus', 'utf8'))?.[1]`
    script('kind2', `print(${JSON.stringify(kind2('valid'))}.replace('no_violation', ${name}))`)
    expect((await run('kind2')).verdict).toBe('true')
  })

  test.each(DOCUMENTED_TOOLS.map(({ id }) => id).filter((id) => id !== 'esbmc-ladder'))(
    '%s: nonsense is an error',
    async (id) => {
      await install(id, 'true\nall is well')
      expect((await run(id)).verdict).toBe('error')
    },
  )

  test.each([
    ['cpachecker', 'Verification result: TRUE. No property violation found by chosen configuration.', 0, 'true'],
    ['cpachecker', 'Verification result: TRUE.', 1, 'error'],
    ['cpachecker', 'Exception in thread "main"\nVerification result: TRUE.', 0, 'error'],
    ['cpachecker', 'Error: Parsing failed\nVerification result: UNKNOWN, incomplete analysis.', 0, 'error'],
    ['cpachecker', 'java.lang.OutOfMemoryError: Java heap space', 1, 'out-of-memory'],
    ['cpachecker', 'java.lang.IllegalStateException: x\nVerification result: TRUE.', 0, 'error'],
    ['cpachecker', '# There is insufficient memory for the Java Runtime Environment to continue.', 1, 'out-of-memory'],
    ['cpa-seq', 'Verification result: FALSE. Property violation (unreach-call) found.', 0, 'false'],
    ['pesco', 'Verification result: UNKNOWN, incomplete analysis.', 0, 'unknown'],
    ['symbiotic', 'RESULT: true', 0, 'true'],
    ['symbiotic', 'RESULT: false(unreach-call)', 0, 'false'],
    ['symbiotic', 'RESULT: false(valid-deref)', 0, 'error'],
    ['symbiotic', 'RESULT: done', 0, 'unknown'],
    ['symbiotic', 'RESULT: timeout', 0, 'timeout'],
    ['symbiotic', 'RESULT: true\nRESULT: false', 0, 'error'],
    ['esbmc-kind', 'VERIFICATION SUCCESSFUL', 0, 'true'],
    ['esbmc-kind', 'VERIFICATION UNKNOWN', 0, 'unknown'],
    ['esbmc-kind', 'ERROR: Timed out', 1, 'timeout'],
    ['esbmc-incr', 'Violated property:\n  assertion 0\n\nVERIFICATION FAILED', 1, 'false'],
    ['esbmc-incr', 'Violated property:\n  unwinding assertion loop 3\n\nVERIFICATION FAILED', 1, 'unknown'],
    ['fusebmc', 'DONE', 0, 'unknown'],
    ['brick', 'VERIFICATION SUCCESSFUL', 0, 'true'],
    ['brick', 'VERIFICATION BOUNDED TRUE', 0, 'unknown'],
    ['brick', 'VERIFICATION FAILED', 0, 'false'],
    ['yogar-cbmc', 'VERIFICATION SUCCESSFUL', 0, 'unknown'],
    ['yogar-cbmc', 'VERIFICATION FAILED', 10, 'false'],
    ['yogar-cbmc-bounded', 'VERIFICATION SUCCESSFUL', 0, 'true'],
    ['deagle', 'VERIFICATION SUCCESSFUL', 0, 'unknown'],
    ['deagle-bounded', 'VERIFICATION SUCCESSFUL', 0, 'true'],
    ['divine', 'result: true', 0, 'true'],
    ['divine', 'result: true\nresult: false', 0, 'false'],
    ['divine', 'result: false', 1, 'error'],
    ['divine', 'result: false-deref', 0, 'unknown'],
    ['theta', '(SafetyResult Safe)', 0, 'true'],
    ['theta', '(SafetyResult Unsafe Trace length: 3)', 0, 'false'],
    ['theta', 'ParsingResult Success', 200, 'out-of-memory'],
    ['theta', 'ParsingResult Success', 201, 'timeout'],
    ['theta', '', 209, 'unsupported'],
    ['ultimate-automizer', 'Result:\nTRUE', 0, 'true'],
    ['ultimate-automizer', 'Result:\nFALSE', 0, 'false'],
    ['ultimate-automizer', 'Result:\nUNKNOWN', 0, 'unknown'],
    ['2ls', 'VERIFICATION SUCCESSFUL', 0, 'true'],
    ['2ls', 'VERIFICATION FAILED', 10, 'false'],
    ['2ls', 'VERIFICATION INCONCLUSIVE', 5, 'unknown'],
    ['pono', 'unsat\nb0', 1, 'true'],
    ['pono', 'unknown\nb0', 255, 'unknown'],
    ['pono', 'error\nb0', 2, 'error'],
    ['ric3', 'RESULT: UNSAT', 20, 'true'],
    ['ric3', 'UNSAT\n0', 0, 'true'],
    ['ric3', 'UNKNOWN\n2', 30, 'unknown'],
    ['eldarica', 'sat', 0, 'true'],
    ['eldarica', 'unsat', 0, 'false'],
    ['eldarica', '(error "out of memory")', 0, 'out-of-memory'],
    ['golem', '(error "Unknown command, ignoring")\nsat', 0, 'error'],
    ['nusmv', '-- invariant !(running & n7)  is true', 0, 'true'],
    ['nuxmv', '-- no proof or counterexample found with bound 1\n-- invariant !n7  is true', 0, 'true'],
    ['nuxmv', '-- no proof or counterexample found with bound 10', 0, 'unknown'],
    ['kind2', kind2('valid'), 0, 'true'],
    ['kind2', kind2('valid'), 20, 'true'],
    ['kind2', kind2('unknown', ',"trueFor":9'), 0, 'unknown'],
    ['kind2', kind2('unknown', ',"runtime":{"timeout":true}'), 30, 'timeout'],
    ['kind2', '[\n{"objectType" : "log", "level" : "fatal", "value" : "Wallclock timeout."}\n]', 30, 'timeout'],
    ['kind2', kind2('valid').replace('no_violation', 'another'), 0, 'error'],
  ])('%s prints %j and exits with %i: %s', async (id, text, exit, verdict) => {
    await install(id, text, exit)
    expect((await run(id)).verdict).toBe(verdict)
  })

  test('a bounded success is true only in tools that are marked unsound', () => {
    expect(DOCUMENTED_TOOLS.filter(({ sound }) => !sound).map(({ id }) => id)).toEqual([
      'yogar-cbmc-bounded',
      'deagle-bounded',
    ])
  })

  test("plain ESBMC's success needs its unwinding assertions to pass", async () => {
    const failure = "print('  unwinding assertion loop 1\\nVERIFICATION FAILED'); process.exit(1)"
    script('esbmc', `if (!args.includes('--no-unwinding-assertions')) { ${failure} } print('VERIFICATION SUCCESSFUL')`)
    const { verdict, commands } = await run('esbmc')
    expect([verdict, commands.length]).toEqual(['unknown', 2])
  })

  test("Deagle's script finds its binary in the current folder, and would drop the data model", async () => {
    script('deagle', "fs.existsSync('deagle_exe') ? print('FAILED') : process.exit(1)")
    script('deagle_exe', '')
    expect((await run('deagle')).verdict).toBe('false')
    const property = 'ILP32: CHECK( init(main()), LTL(G ! call(reach_error())) )'
    expect((await run('deagle', taskOf(property, 'void reach_error() { assert(0); }', {}, 't.c'))).verdict).toBe(
      'unsupported',
    )
  })

  test.each([
    ['Usage: rIC3 [OPTIONS] <MODEL>', '-e ic3 --witness model.aig'],
    ['Commands:\n  check  Verify properties for AIGER/BTOR files', 'check --cex model.aig ic3'],
  ])('rIC3 whose help is %j is called with %s', async (help, expected) => {
    printing('ric3', help)
    expect((await run('ric3')).commands[1].slice(1).join(' ')).toBe(expected)
  })

  test('a verdict before a crash does not count', async () => {
    script('symbiotic', "print('RESULT: true'); process.kill(process.pid, 'SIGKILL')")
    expect((await run('symbiotic')).verdict).toBe('error')
  })

  test.each([
    ['cpachecker', 'OpenJDK 17.0.2\nCPAchecker 4.0 (OpenJDK 64-Bit Server VM)', '4.0'],
    ['nusmv', '*** This is NuSMV 2.6.0 (compiled on Wed Oct 14 2015)', '2.6.0'],
    ['eldarica', 'Eldarica v2.3pre\n(C) Copyright 2012-2026', '2.3pre'],
    ['divine', 'llvm 7.0\nversion: 4.4.2', '4.4.2'],
  ])('the version of %s', async (id, text, version) => {
    await install(id, text)
    expect((await discover(await findTool(id))).version).toBe(version)
  })

  describe('counterexamples', () => {
    const smvTrace = (...states) =>
      [
        '-- invariant !(running & n9)  is false',
        '-- as demonstrated by the following execution sequence',
        ...states.flatMap((values, index) => [`  -> State: 1.${index + 1} <-`, ...values.map((each) => `    ${each}`)]),
      ].join('\n')

    test('an SMV trace lists only changes, and is replayed', async () => {
      await install(
        'nusmv',
        smvTrace(['running = TRUE', 'in_Go = TRUE', 'in_Step = -0sd16_3'], [], ['in_Step = 0sh16_ffff']),
      )
      const { verdict, spurious, trace } = await run('nusmv')
      expect([verdict, spurious]).toEqual(['false', false])
      expect(trace?.map(({ Count }) => Count)).toEqual([-3, -6, -7])
      expect(seen('commands')).toBe('set on_failure_script_quits\ngo\ncheck_invar\nquit\n')
      expect(seen('model.smv')).toMatch(/in_Step : signed word\[16\]/)
    })

    // Go and Step = -8, in AIGER with the lowest bit first.
    test.each([
      ['ric3', 'SAT\n1\nb0\n000000000000000000\n10001111111111111\n.', 10],
      ['pono', 'sat\nb0\n#0\n@0\n0 1 in_Go@0\n1 1111111111111000 in_Step@0\n.', 0],
    ])('the witness of %s is replayed', async (id, text, exit) => {
      await install(id, text, exit)
      expect(await run(id)).toMatchObject({ verdict: 'false', spurious: false, trace: [{ Step: -8 }] })
    })

    test('a trace that leads nowhere is flagged', async () => {
      await install('nuxmv', smvTrace(['in_Go = FALSE', 'in_Step = -0sd16_9']))
      expect(await run('nuxmv')).toMatchObject({ verdict: 'false', spurious: true })
    })

    test("Kind 2's numbers keep all 64 bits", async () => {
      const task = taskOf('never Big = 9007199254740993', 'PROGRAM P VAR_INPUT Big : LINT; END_VAR ; END_PROGRAM')
      const streams = '[{"name":"in_Big","instantValues":[[0,-1],[1,9007199254740993]]}]'
      await install('kind2', kind2('falsifiable', `,"counterExample":[{"name":"main","streams":${streams}}]`), 40)
      expect(await run('kind2', task)).toMatchObject({ verdict: 'false', spurious: false, cycles: 2 })
    })

    test('a loop that is cut off fails the one property, and is neither a proof nor a violation', async () => {
      const loop =
        'PROGRAM P VAR_INPUT n : INT; END_VAR VAR i : INT; END_VAR i := 0; WHILE i < n DO i := i + 1; END_WHILE; END_PROGRAM'
      script(
        'NuSMV',
        `const model = fs.readFileSync('model.smv', 'utf8')
        if (model.match(/INVARSPEC/g).length === 1) print('-- invariant x is ' + model.includes('!(running & FALSE)'))`,
      )
      expect((await run('nusmv', taskOf('always TRUE', loop))).verdict).toBe('unknown')
    })
  })

  test('unbounded integers are for nuXmv, not NuSMV', async () => {
    const task = { ...taskOf(), settings: { integers: 'mathematical' } }
    await install('nusmv', '')
    await install('nuxmv', '')
    expect((await run('nusmv', task)).verdict).toBe('unsupported')
    await run('nuxmv', task)
    expect(seen('commands')).toContain('go_msat\ncheck_invar_ic3 -i')
  })

  describe('a validator', () => {
    const witness = [{ $cycle: 1, Go: true, Step: -8 }]

    test('is handed the witness, and confirms it', async () => {
      await install('cpachecker', 'Verification result: FALSE.')
      const outcome = await run('cpachecker', taskOf(), { witness })
      expect(outcome).toMatchObject({ verdict: 'false', method: 'witness validation', spurious: false })
      expect(argumentsOf(outcome)).toMatch(/^-witnessValidation -witness witness.graphml /)
      expect(seen('witness.graphml')).toContain('\\result == -8')
    })

    test('gets YAML if it is ESBMC', async () => {
      await install('esbmc-kind', 'VERIFICATION FAILED', 1)
      const outcome = await run('esbmc-kind', taskOf(), { witness })
      expect(outcome).toMatchObject({ verdict: 'false', method: 'witness validation', spurious: false })
      expect(argumentsOf(outcome)).toMatch(/--validate-violation-witness --witness witness.yml$/)
      expect(seen('witness.yml')).toContain('result == -8')
    })

    test('proves nothing by rejecting it', async () => {
      script('cpachecker', "print('Verification result: ' + (args.includes('-witness') ? 'TRUE' : 'UNKNOWN'))")
      const { verdict, commands } = await run('cpachecker', taskOf(), { witness })
      expect([verdict, commands.length]).toEqual(['unknown', 2])
    })
  })

  describe("ESBMC's ladder front end", () => {
    const text = readFileSync(resourcePath('suite', 'controllers', 'StarDeltaStarter.xml'), 'utf8')
    const ladder = (property) => taskOf(property, text, {}, 'starter.xml')

    // The options and the output are those of regression/ld in ESBMC a670194df951.
    test('gets the original file, and the property in its own words', async () => {
      await install('esbmc-ladder', 'VERIFICATION SUCCESSFUL')
      const outcome = await run('esbmc-ladder', ladder('always star -> Line AND NOT Delta'))
      expect(outcome.verdict).toBe('true')
      expect(argumentsOf(outcome)).toMatch(
        /^program.ld --ld-props properties.yaml .*--k-induction --unlimited-k-steps$/,
      )
      expect(seen('program.ld')).toBe(text)
      expect(parse(seen('properties.yaml')!)).toEqual({
        properties: [{ id: 'P', kind: 'invariant', expression: '(!Star || (Line && !Delta))' }],
      })
    })

    test('nonsense is an error', async () => {
      await install('esbmc-ladder', 'true\nall is well')
      expect((await run('esbmc-ladder', ladder('never Star'))).verdict).toBe('error')
    })

    test.each([
      ['never Star = Delta', 'false', '((Star && Delta) || (!Star && !Delta))'],
      ['reachable Star XOR Delta', 'true', '!((Star && Delta) || (!Star && !Delta))'],
    ])('%s is an absence', async (property, verdict, expression) => {
      await install('esbmc-ladder', 'VERIFICATION FAILED', 1)
      expect((await run('esbmc-ladder', ladder(property))).verdict).toBe(verdict)
      expect(parse(seen('properties.yaml')!).properties).toMatchObject([{ kind: 'absence', expression }])
    })

    test.each([
      ladder('always prev(Star) -> Line'),
      ladder('always StarTime.Q'),
      ladder('ltl G F Star'),
      taskOf('never Go'),
    ])('is not given $property', async (task) => {
      await install('esbmc-ladder', 'VERIFICATION SUCCESSFUL')
      expect((await run('esbmc-ladder', task)).verdict).toBe('unsupported')
    })
  })

  describe('PLCverif', () => {
    const reporting = (result, backend = 'NusmvBackend (IC3)', { log = '', exit = 0 } = {}) => {
      printing('nuXmv')
      const rows = `<td>Result:</td><td><b>${result}</b></td><td>Verification backend:</td><td>${backend}</td>`
      script('plcverif-cli', `fs.writeFileSync('task.report.html', '${rows}${log}'); process.exit(${exit})`)
    }

    test.each([{ log: '<td bgcolor="#ffadad">Error</td>' }, { exit: 13 }])('no proof comes with %j', async (fault) => {
      reporting('Satisfied', undefined, fault)
      expect((await run('plcverif', taskOf('always Go'))).verdict).toBe('error')
    })

    test('gets the property as an invariant of its instance', async () => {
      reporting('Satisfied')
      const outcome = await run('plcverif', taskOf('always go -> Count > -7'))
      expect(outcome.verdict).toBe('true')
      expect(outcome.commands[0]).toContain('-lf.entry=Counter')
      expect(outcome.commands[0].at(-1)).toBe(
        '-job.req.pattern_params.1="((NOT instance.Go) OR (instance.Count > -7))"',
      )
    })

    test.each([
      ['always Go', 'Violated', undefined, 'false'],
      ['reachable Go', 'Violated', undefined, 'true'],
      ['reachable Go', 'Satisfied', undefined, 'false'],
      ['always Go', 'Satisfied', 'CbmcBackend (CFD-UW5)', 'unknown'],
      ['always Go', 'Satisfied', 'NusmvBackend (BMC)', 'unknown'],
      ['always Count + 1 > Count', 'Satisfied', undefined, 'unsupported'],
      ['always prev(Go) OR Go', 'Satisfied', undefined, 'unsupported'],
      ['no runtime errors', 'Satisfied', undefined, 'unsupported'],
    ])('%s, reported as %s by %s, is %s', async (property, result, backend, verdict) => {
      reporting(result, backend)
      expect((await run('plcverif', taskOf(property))).verdict).toBe(verdict)
    })
  })
})
