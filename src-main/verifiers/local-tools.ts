import type { Tool } from './verifier.ts'

type Family = Omit<Tool, 'id' | 'description' | 'sound'>

export const ranWith = (...versionsRun: string[]): Pick<Tool, 'givesVerdict' | 'runForReal' | 'versionsRun'> => ({
  givesVerdict: true,
  runForReal: true,
  versionsRun,
})

const cbmc: Family = {
  ...ranWith('6.6.0'),
  family: 'cbmc',
  format: 'c',
  install: 'apt install cbmc, brew install cbmc, or https://github.com/diffblue/cbmc/releases; it needs gcc or clang',
  executables: [{ name: 'cbmc' }],
}

const eva: Family = {
  ...ranWith('25.0'),
  family: 'eva',
  format: 'c',
  install: 'apt install frama-c-base, or opam install frama-c',
  executables: [{ name: 'frama-c', versionArgs: ['-version'] }],
}

const spin: Family = {
  ...ranWith('6.5.2'),
  family: 'spin',
  format: 'promela',
  install: 'apt install spin gcc, or brew install spin',
  executables: [
    { name: 'spin', versionArgs: ['-V'] },
    { name: 'gcc', otherNames: ['cc', 'clang'] },
  ],
}

const abc: Family = {
  ...ranWith('1.01 of Debian 12', '1.01 of Yosys 0.69'),
  family: 'abc',
  format: 'aiger',
  install: 'apt install berkeley-abc, or build https://github.com/berkeley-abc/abc',
  executables: [
    {
      name: 'berkeley-abc',
      otherNames: ['abc', 'yosys-abc'],
      versionArgs: ['-q', 'version'],
      // The number has been 1.01 for years, so the date of the build is part of the version.
      versionPattern: /ABC (\d[\d.]+(?: \(compiled [^)]*\))?)/,
    },
  ],
}

const spacer: Family = {
  ...ranWith('4.8.12'),
  family: 'spacer',
  format: 'horn',
  install: 'apt install z3, brew install z3, or https://github.com/Z3Prover/z3/releases',
  executables: [{ name: 'z3' }],
}

/** The external tools that the project's own tests run. A family's sound configuration comes first. */
export const LOCAL_TOOLS: Tool[] = [
  {
    ...cbmc,
    id: 'cbmc',
    description: 'CBMC with a k-induction harness: true only from a base case and a step',
    sound: true,
    load: async () => (await import('./adapters/cbmc.ts')).cbmcInduction,
    loadForC: async () => (await import('./adapters/cbmc-c-task.ts')).cbmcOnTask,
  },
  {
    ...cbmc,
    id: 'cbmc-bounded',
    description: 'CBMC on the first 20 cycles: says true when it finds no violation in them',
    sound: false,
    load: async () => (await import('./adapters/cbmc.ts')).cbmcBounded,
    loadForC: async () => (await import('./adapters/cbmc-c-task.ts')).cbmcBoundedOnTask,
  },
  {
    ...eva,
    id: 'eva',
    description: 'Frama-C Eva, abstract interpretation: proves, and never reports a violation',
    findsOnly: 'proofs',
    sound: true,
    load: async () => (await import('./adapters/eva.ts')).evaSound,
  },
  {
    ...eva,
    id: 'eva-alarms',
    description: 'Frama-C Eva, with each alarm taken as a violation',
    sound: false,
    load: async () => (await import('./adapters/eva.ts')).evaAlarms,
  },
  {
    ...spin,
    id: 'spin',
    description: 'SPIN, exhaustive explicit-state search',
    sound: true,
    load: async () => (await import('./adapters/spin.ts')).spin,
  },
  {
    ...abc,
    id: 'abc-pdr',
    description: 'ABC, signal correspondence and then property-directed reachability',
    sound: true,
    load: async () => (await import('./adapters/abc.ts')).abcPdr,
  },
  {
    ...abc,
    id: 'abc-bmc',
    description: 'ABC, bounded model checking: finds violations, and says unknown at its bound',
    findsOnly: 'violations',
    sound: true,
    load: async () => (await import('./adapters/abc.ts')).abcBmc,
  },
  {
    ...abc,
    id: 'abc-bdd',
    description: 'ABC, reachability with binary decision diagrams: strong on long timers in small programs',
    sound: true,
    load: async () => (await import('./adapters/abc.ts')).abcBdd,
  },
  {
    ...abc,
    id: 'abc-timed',
    description: 'ABC on a model with free timers and on one that leaps over waits, and then on the exact one',
    sound: true,
    sharesEngine: true,
    load: async () => (await import('./adapters/abc-timed.ts')).abcTimed,
  },
  {
    ...spacer,
    id: 'spacer',
    description: 'Z3 Spacer on Horn clauses',
    sound: true,
    load: async () => (await import('./adapters/spacer.ts')).spacer,
  },
  {
    ...ranWith('1.0.3'),
    id: 'cvc5',
    family: 'cvc5',
    format: 'smt2',
    description: 'cvc5 on the base case and the step of a k-induction',
    sound: true,
    install: 'apt install cvc5, or https://github.com/cvc5/cvc5/releases',
    executables: [{ name: 'cvc5' }],
    load: async () => (await import('./adapters/cvc5.ts')).cvc5,
  },
]
