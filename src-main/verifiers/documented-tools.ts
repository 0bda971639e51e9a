import type { CValidator } from './c-tasks/translation.ts'
import { ranWith } from './local-tools.ts'
import type { CVerifier, Executable, Tool } from './verifier.ts'

const usual = { sound: true, givesVerdict: true, runForReal: false }

/** A tool that takes our C translation and SV-COMP's tasks alike. */
export function readingC(
  loadForC: () => Promise<CVerifier>,
  loadValidator?: () => Promise<CValidator>,
): Pick<Tool, 'format' | 'load' | 'loadForC'> {
  return {
    format: 'c',
    loadForC,
    load: async () =>
      (await import('./c-tasks/translation.ts')).onTranslation(await loadForC(), await loadValidator?.()),
  }
}

type Adapters<Module> = { [Name in keyof Module]: Module[Name] extends CVerifier ? Name : never }[keyof Module]

function competing(name: Adapters<typeof import('./adapters/competition.ts')>): ReturnType<typeof readingC> {
  return readingC(async () => (await import('./adapters/competition.ts'))[name])
}

function validating(name: 'cpachecker' | 'cpaSeq', executable: string): ReturnType<typeof readingC> {
  return readingC(
    async () => (await import('./adapters/cpachecker.ts'))[name],
    async () => (await import('./adapters/cpachecker.ts')).validatorIn(executable),
  )
}

const cpaScript = {
  otherNames: [process.platform === 'win32' ? 'cpa.bat' : 'cpa.sh'],
  versionArgs: ['-help'],
  versionPattern: /^CPAchecker (\d\S*)/m,
}
const smvBanner = { versionArgs: ['-h'], versionPattern: /This is \w+ (\d\S*)/ }
const nuXmv: Executable = { name: 'nuXmv', otherNames: ['nuxmv'], ...smvBanner }

const esbmc = {
  ...usual,
  family: 'esbmc',
  install: 'brew install esbmc, or https://github.com/esbmc/esbmc/releases',
  executables: [{ name: 'esbmc' }],
}

const yogar = {
  ...usual,
  family: 'cbmc',
  install: 'unpack yogar-cbmc.zip from the archives of SV-COMP 2018',
  executables: [{ name: 'yogar-cbmc' }],
}

const deagle = {
  ...usual,
  family: 'deagle',
  install: 'build version 2.2 or later of https://github.com/thufv/Deagle, with its script deagle beside deagle_exe',
  executables: [{ name: 'deagle' }],
}

/** Tools that Debian has no package of, so the tests cannot run them. Those without `versionsRun` have never been run. */
export const DOCUMENTED_TOOLS: Tool[] = [
  {
    ...usual,
    ...validating('cpachecker', 'cpachecker'),
    id: 'cpachecker',
    family: 'cpachecker',
    description: 'CPAchecker in its default configuration',
    install: 'https://cpachecker.sosy-lab.org/; it needs Java',
    executables: [{ name: 'cpachecker', ...cpaScript }],
  },
  {
    ...usual,
    ...validating('cpaSeq', 'cpa-seq'),
    id: 'cpa-seq',
    family: 'cpachecker',
    description: 'CPAchecker with its sequence of analyses for SV-COMP 2021',
    install:
      'scripts/cpa.sh of a CPAchecker that has config/svcomp21.properties, from https://cpachecker.sosy-lab.org/',
    executables: [{ name: 'cpa-seq', ...cpaScript }],
  },
  {
    ...usual,
    ...readingC(async () => (await import('./adapters/cpachecker.ts')).pesco),
    id: 'pesco',
    family: 'cpachecker',
    description: 'PeSCo 2, which picks configurations of CPAchecker for each task',
    install: 'build https://github.com/cedricrupb/pesco',
    executables: [{ name: 'pesco' }],
  },
  {
    ...usual,
    ...competing('symbiotic'),
    id: 'symbiotic',
    family: 'symbiotic',
    description: 'Symbiotic: slicing and symbolic execution',
    install: 'https://github.com/staticafi/symbiotic',
    executables: [{ name: 'symbiotic', versionArgs: ['--version-short'] }],
  },
  {
    ...esbmc,
    ...readingC(async () => (await import('./adapters/esbmc.ts')).esbmc),
    id: 'esbmc',
    description: 'ESBMC with 20 unwindings: finds violations, and says unknown at its bound',
    findsOnly: 'violations',
  },
  {
    ...esbmc,
    ...readingC(async () => (await import('./adapters/esbmc.ts')).esbmcIncremental),
    id: 'esbmc-incr',
    description: 'ESBMC, incremental bounded model checking',
    findsOnly: 'violations',
  },
  {
    ...esbmc,
    ...readingC(
      async () => (await import('./adapters/esbmc.ts')).esbmcInduction,
      async () => (await import('./adapters/esbmc.ts')).validator,
    ),
    id: 'esbmc-kind',
    description: 'ESBMC, k-induction',
  },
  {
    ...esbmc,
    id: 'esbmc-ladder',
    description: "ESBMC's ladder front end with k-induction, on the program's own file and under its own semantics",
    install: 'build https://github.com/esbmc/esbmc with -DENABLE_LD_FRONTEND=On',
    load: async () => (await import('./adapters/esbmc-ladder.ts')).esbmcLadder,
  },
  {
    ...usual,
    ...competing('fusebmc'),
    id: 'fusebmc',
    family: 'esbmc',
    description: 'FuSeBMC, a test generator on ESBMC: never gives a verdict',
    givesVerdict: false,
    install: 'https://github.com/kaled-alshmrany/FuSeBMC',
    executables: [{ name: 'fusebmc.py', versionArgs: ['-v'] }],
  },
  {
    ...usual,
    ...competing('brick'),
    id: 'brick',
    family: 'brick',
    description: 'BRICK, bounded reachability for numeric code',
    findsOnly: 'violations',
    install: 'https://github.com/brick-tool-dev/BRICK-2.0',
    executables: [{ name: 'brick' }],
  },
  {
    ...yogar,
    ...competing('yogar'),
    id: 'yogar-cbmc',
    description: 'Yogar-CBMC: finds violations, and says unknown at its bound',
    findsOnly: 'violations',
  },
  {
    ...yogar,
    ...competing('yogarBounded'),
    id: 'yogar-cbmc-bounded',
    description: 'Yogar-CBMC as it competed: says true when it finds no violation within its bound',
    sound: false,
  },
  {
    ...usual,
    ...competing('divine'),
    id: 'divine',
    family: 'divine',
    description: 'DIVINE 4, explicit-state search on LLVM bitcode',
    install: 'its SV-COMP archive, which adds divine-svc to https://divine.fi.muni.cz/',
    executables: [{ name: 'divine', versionPattern: /^version: (\S+)/m }, { name: 'divine-svc' }],
  },
  {
    ...deagle,
    ...competing('deagle'),
    id: 'deagle',
    description: 'Deagle: finds violations, and says unknown at its bound',
    findsOnly: 'violations',
  },
  {
    ...deagle,
    ...competing('deagleBounded'),
    id: 'deagle-bounded',
    description: 'Deagle as it competes: says true when it finds no violation within its bound',
    sound: false,
  },
  {
    ...usual,
    ...competing('theta'),
    id: 'theta',
    family: 'theta',
    description: 'Theta, abstraction refinement',
    install: 'version 6.8.6 or later of https://github.com/ftsrg/theta, packed for SV-COMP; it needs Java',
    executables: [{ name: 'theta-start.sh' }],
  },
  {
    ...usual,
    ...competing('automizer'),
    id: 'ultimate-automizer',
    family: 'ultimate',
    description: 'Ultimate Automizer, trace abstraction',
    install: 'https://github.com/ultimate-pa/ultimate/releases; it needs Java and Python',
    executables: [{ name: 'Ultimate.py', versionPattern: /^([\da-f]{7,40})\b/m }],
  },
  {
    ...usual,
    ...competing('twoLs'),
    id: '2ls',
    family: '2ls',
    description: '2LS, k-induction with invariants from templates',
    install: 'build https://github.com/diffblue/2ls, or take 2ls-binary from its SV-COMP archive',
    executables: [{ name: '2ls' }],
  },
  {
    ...usual,
    ...ranWith('3.2.4'),
    id: 'btormc',
    family: 'btormc',
    format: 'btor2',
    description: "Boolector's model checker, k-induction on words",
    install: 'build https://github.com/Boolector/boolector, or take it from the OSS CAD Suite',
    executables: [{ name: 'btormc' }],
    load: async () => (await import('./adapters/word-level.ts')).btormc,
  },
  {
    ...usual,
    id: 'pono',
    family: 'pono',
    format: 'btor2',
    description: 'Pono, IC3 on words',
    install: 'build https://github.com/stanford-centaur/pono, or take it from the OSS CAD Suite',
    executables: [{ name: 'pono' }],
    load: async () => (await import('./adapters/word-level.ts')).pono,
  },
  {
    ...usual,
    id: 'ric3',
    family: 'ric3',
    format: 'aiger',
    description: 'rIC3, one thread of IC3 on bits',
    install: 'cargo install rIC3',
    executables: [{ name: 'ric3', otherNames: ['rIC3'] }],
    load: async () => (await import('./adapters/ric3.ts')).ric3,
  },
  {
    ...usual,
    id: 'eldarica',
    family: 'eldarica',
    format: 'horn',
    description: 'Eldarica, predicate abstraction on Horn clauses',
    install: 'https://github.com/uuverifiers/eldarica/releases',
    executables: [{ name: 'eld', versionArgs: ['-h'], versionPattern: /^Eldarica v(\d[\w.]*\w)/m }],
    load: async () => (await import('./adapters/horn.ts')).eldarica,
  },
  {
    ...usual,
    id: 'golem',
    family: 'golem',
    format: 'horn',
    description: 'Golem, its Spacer engine on linear Horn clauses',
    install: 'https://github.com/usi-verification-and-security/golem/releases',
    executables: [{ name: 'golem' }],
    load: async () => (await import('./adapters/horn.ts')).golem,
  },
  {
    ...usual,
    id: 'nuxmv',
    family: 'nusmv',
    format: 'smv',
    description: 'nuXmv, IC3',
    install: 'https://nuxmv.fbk.eu/, for non-commercial use',
    executables: [nuXmv],
    load: async () => (await import('./adapters/smv.ts')).nuxmv,
  },
  {
    ...usual,
    ...ranWith('2.7.0'),
    id: 'nusmv',
    family: 'nusmv',
    format: 'smv',
    description: 'NuSMV, reachability with decision diagrams',
    install: 'https://nusmv.fbk.eu/',
    executables: [{ name: 'NuSMV', otherNames: ['nusmv'], ...smvBanner }],
    load: async () => (await import('./adapters/smv.ts')).nusmv,
  },
  {
    ...usual,
    ...ranWith('2.3.0'),
    id: 'kind2',
    family: 'kind2',
    format: 'lustre',
    description: 'Kind 2: k-induction, IC3 and invariant generation',
    install: 'https://github.com/kind2-mc/kind2/releases; it needs z3',
    executables: [{ name: 'kind2' }, { name: 'z3' }],
    load: async () => (await import('./adapters/kind2.ts')).kind2,
  },
  {
    ...usual,
    id: 'plcverif',
    family: 'plcverif',
    description: "PLCverif with nuXmv, on the program's own text and under its own semantics",
    install: 'the command-line version from https://gitlab.com/plcverif-oss/cern.plcverif; it needs Java and nuXmv',
    executables: [{ name: 'plcverif-cli', versionPattern: /PLCverif v(\d\S*)/ }, nuXmv],
    load: async () => (await import('./adapters/plcverif.ts')).plcverif,
  },
]
