# The tool database. Every fact is model-labelled from the source that it names.
# A fact is [value, source, what the source says]. A criterion that is left out is unknown.
# `like` takes another entry's facts. docs/ranking.md says what each criterion means.

sources:
  sv-comp: https://github.com/sosy-lab/sv-comp/tree/master/benchmark-defs
  benchexec: https://github.com/sosy-lab/benchexec/tree/main/benchexec/tools
  overview: https://github.com/Sophietje/Verification-Tool-Overview
  cpachecker: https://github.com/sosy-lab/cpachecker, README.md and doc/Configuration.md
  cpachecker-intervals: https://github.com/sosy-lab/cpachecker, config/intervalAnalysis.properties
  pesco: https://github.com/cedricrupb/pesco, README.md
  symbiotic: https://github.com/staticafi/symbiotic, README.md
  symbiotic-targets: https://github.com/staticafi/symbiotic, lib/symbioticpy/symbiotic/targets
  esbmc: https://github.com/esbmc/esbmc, README.md
  esbmc-options: https://github.com/esbmc/esbmc, src/esbmc/options.cpp
  fusebmc: https://github.com/kaled-alshmrany/FuSeBMC, README.md
  brick: https://github.com/brick-tool-dev/BRICK-2.0, README.md
  yogar: 'YOGAR-CBMC: CBMC with Scheduling Constraint Based Abstraction Refinement, https://doi.org/10.1007/978-3-319-89963-3_25'
  divine: https://github.com/paradise-fi/divine, doc/website/index.md
  deagle: https://github.com/thufv/Deagle, README.md and LICENSE
  theta: https://github.com/ftsrg/theta, README.md
  theta-xcfa: https://github.com/ftsrg/theta, subprojects/xcfa/xcfa-cli/README.md
  nuxmv: Cimatti and others, Extending nuXmv with Timed Transition Systems and Timed Temporal Properties, https://doi.org/10.1007/978-3-030-25540-4_21
  nusmv: NuSMV 2, README
  nusmv-manual: NuSMV 2, the user manual on check_invar and the tutorial on bounded model checking
  nusmv-traces: NuSMV 2, src/trace/plugins
  kind2: https://github.com/kind2-mc/kind2, README.md
  kind2-ic3: https://github.com/kind2-mc/kind2, doc/content/docs/techniques/ic3.md
  plcverif-runs: Runs of PLCverif 3.0 and their script in https://github.com/Luoji-zju/Agents4PLC_release
  plcverif-successor: 'Dantas, Cordeiro and Junior, ESBMC-PLC+: A Unified IEC 61131-3 Formal Verification Framework as a PLCverif Successor'
  cbmc: cbmc --help, version 6.6.0
  cbmc-licence: https://github.com/diffblue/cbmc, LICENSE
  frama-c: frama-c -plugins, -kernel-h and -eva-h, version 25
  spin: https://github.com/nimble-code/Spin, README.md and optional_gui
  abc: The commands that ABC 1.01 lists in its help
  z3: z3 -pm:fp, version 4.8.12
  spacer: Komuravelli and others, Automatic Abstraction in SMT-Based Unbounded Software Model Checking
  btormc: btormc --help, version 3.2.4, and COPYING of https://github.com/Boolector/boolector
  pono: https://github.com/stanford-centaur/pono, options/options.cpp and LICENSE
  ric3: https://github.com/gipsyh/rIC3, README.md, Cargo.toml and src/main.rs
  eldarica: https://github.com/uuverifiers/eldarica, README.md and LICENSE
  golem: https://github.com/usi-verification-and-security/golem, README.md and LICENSE
  ultimate: https://github.com/ultimate-pa/ultimate, releaseScripts/default/adds/Ultimate.py
  2ls: https://github.com/diffblue/2ls, README.md and src/2ls/2ls_parse_options.h
  cvc5: cvc5 --help, version 1.0.3
  debian: The copyright file of its Debian package

tools:
  cpachecker:
    name: CPAchecker
    facts:
      TR1: [true, cpachecker, 'Predicate analysis, k-induction and value analysis']
      TR3: [true, cpachecker, Analyses are composed in configuration files]
      TR4: [true, sv-comp, Writes GraphML witnesses]
      TR5: [true, cpachecker, Reads C]
      TR6: [true, sv-comp, Competes on valid-memsafety]
      TR7: [true, benchexec, "Takes SV-COMP's property files; predicate analysis runs on an SMT solver"]
      safety: [true, cpachecker, Checks assertions and error labels]
      security: [true, sv-comp, Competes on no-overflow]
      over-approximation: [true, overview, Predicate abstraction]
      abstract-interpretation: [true, cpachecker-intervals, Interval analysis]
      cegar: [true, overview, Interpolation-based refinement]
      open-source: [true, cpachecker, Apache 2.0]
  cpa-seq:
    name: CPA-Seq
    like: cpachecker
  pesco:
    name: PeSCo
    like: cpachecker
    facts:
      TR1: [true, pesco, Picks among configurations of CPAchecker]
      open-source: [true, pesco, Apache 2.0]
  symbiotic:
    name: Symbiotic
    facts:
      TR1: [true, symbiotic, 'Instrumentation, slicing and several analysers']
      TR3: [true, symbiotic-targets, 'Has back ends such as KLEE, CPAchecker and Predator']
      TR4: [true, sv-comp, Writes GraphML witnesses]
      TR5: [true, symbiotic, Reads C]
      TR6: [true, symbiotic, Looks for errors in memory manipulation]
      TR7: [true, sv-comp, "Takes SV-COMP's property files, and executes symbolically"]
      safety: [true, symbiotic, Checks assertions]
      security: [true, sv-comp, Competes on no-overflow]
      open-source: [true, symbiotic, Mostly MIT]
  esbmc:
    name: ESBMC
    facts:
      TR1: [true, esbmc-options, 'Bounded model checking, its incremental form and k-induction']
      TR3: [true, esbmc-options, Strategies and SMT solvers are chosen apart]
      TR4: [true, esbmc-options, Writes witnesses and JSON reports]
      TR5: [true, esbmc, Reads C]
      TR6: [true, esbmc, Checks bounds and pointers]
      TR7: [true, esbmc-options, 'Has --ltl, and runs on SMT solvers']
      safety: [true, esbmc, Checks assertions]
      security: [true, esbmc, Checks overflows]
      over-approximation: [true, esbmc-options, k-induction]
      abstract-interpretation: [true, esbmc-options, Has --interval-analysis]
      gui: [true, esbmc, Has an extension for Visual Studio Code]
      open-source: [true, esbmc, Permissively licensed]
  esbmc-incr:
    name: ESBMC-incr
    like: esbmc
  esbmc-kind:
    name: ESBMC-kind
    like: esbmc
  fusebmc:
    name: FuSeBMC
    facts:
      TR1: [true, fusebmc, Fuzzing and bounded model checking]
      TR4: [true, fusebmc, Writes test suites in XML]
      TR5: [true, fusebmc, Reads C]
      safety: [false, benchexec, Its only results are done and unknown]
      security: [true, fusebmc, Generates tests to find vulnerabilities]
  brick:
    name: BRICK
    facts:
      TR4: [true, sv-comp, Writes GraphML witnesses]
      TR5: [true, brick, Reads C]
      TR7: [false, benchexec, Takes no property file]
      safety: [true, brick, Checks assertions up to a bound]
  yogar-cbmc:
    name: Yogar-CBMC
    facts:
      TR4: [true, sv-comp, Writes GraphML witnesses]
      TR5: [true, yogar, Reads C]
      TR7: [false, benchexec, Takes no property file]
      safety: [true, sv-comp, Competes on unreach-call]
      over-approximation: [true, yogar, Abstracts from the scheduling constraint]
      cegar: [true, yogar, Refines that abstraction from counterexamples]
  divine:
    name: DIVINE
    facts:
      TR4: [true, sv-comp, Writes GraphML witnesses]
      TR5: [true, divine, Reads C and C++]
      TR6: [true, benchexec, Reports invalid dereferences and frees]
      TR7: [true, overview, 'An LTL model checker, extended with symbolic verification on SMT']
      safety: [true, overview, Checks assertions]
      security: [true, benchexec, Reports overflows]
      open-source: [true, overview, ISC licence]
  deagle:
    name: Deagle
    facts:
      TR5: [true, deagle, Reads C through the front end of CBMC]
      TR6: [true, deagle, Checks pointers and allocations]
      TR7: [true, deagle, "Its script takes SV-COMP's property files, and it runs on a SAT solver"]
      safety: [true, deagle, Checks assertions up to a bound]
      security: [true, deagle, Checks overflows and data races]
      open-source: [true, deagle, BSD 4-clause]
  theta:
    name: Theta
    facts:
      TR1: [true, theta-xcfa, 'Abstraction refinement, bounded model checking, k-induction and interpolation']
      TR2: [true, theta, Verifies timed automata]
      TR3: [true, theta, 'Combines domains, interpreters and strategies']
      TR4: [true, theta-xcfa, Writes witnesses]
      TR5: [true, theta-xcfa, Reads C]
      TR7: [true, benchexec, "Takes SV-COMP's property files, and runs on SMT solvers"]
      safety: [true, theta, Checks the reachability of error locations]
      over-approximation: [true, theta, 'Predicate, explicit-value and zone abstraction']
      cegar: [true, theta, Its main algorithm]
      open-source: [true, theta, Apache 2.0]
  nuxmv:
    name: nuXmv
    facts:
      TR1: [true, nuxmv, Has engines on SAT and on SMT]
      TR2: [true, nuxmv, Timed transition systems and metric temporal logic]
      TR5: [false, overview, Reads its own language]
      TR7: [true, nuxmv, A symbolic model checker for LTL]
      safety: [true, nuxmv, Checks invariants]
      over-approximation: [true, overview, Predicate abstraction]
  nusmv:
    name: NuSMV
    facts:
      TR1: [true, nusmv, Decision diagrams and bounded model checking]
      TR3: [true, nusmv-manual, Search strategies can combine the two]
      TR4: [true, nusmv-traces, Writes traces in XML]
      TR7: [true, nusmv-manual, A symbolic model checker for LTL]
      safety: [true, nusmv-manual, Checks invariants]
      open-source: [true, nusmv, LGPL]
  kind2:
    name: Kind 2
    facts:
      TR1: [true, kind2, 'Bounded model checking, k-induction, IC3 and invariant generation']
      TR3: [true, kind2, Its engines run together and share invariants]
      TR4: [true, kind2, Writes JSON and XML]
      TR5: [false, kind2, Reads Lustre]
      TR7: [false, kind2, Checks safety properties only]
      safety: [true, kind2, Checks invariants]
      over-approximation: [true, kind2-ic3, Implicit predicate abstraction]
      cegar: [true, kind2-ic3, Refines that abstraction with interpolants]
      gui: [true, kind2, Has an extension for Visual Studio Code]
      open-source: [true, kind2, Apache 2.0]
  plcverif:
    name: PLCverif
    facts:
      TR1: [true, plcverif-runs, Runs NuSMV or CBMC]
      TR3: [true, plcverif-runs, 'Back ends, reductions and reporters are chosen apart']
      TR5: [true, plcverif-runs, Reads Structured Text]
      safety: [true, plcverif-runs, Checks assertions and invariant patterns]
      over-approximation: [true, theta, Through its Theta back end]
      cegar: [true, theta, Through its Theta back end]
      open-source: [true, plcverif-successor, Called an open-source platform]
  cbmc:
    name: CBMC
    facts:
      TR1: [true, cbmc, 'Bounded model checking, and exploration path by path']
      TR3: [true, cbmc, Search strategies and solvers are chosen apart]
      TR4: [true, cbmc, 'Writes JSON, XML and GraphML']
      TR5: [true, overview, Reads C]
      TR6: [true, cbmc, Checks bounds and pointers]
      TR7: [true, sv-comp, "Its script takes SV-COMP's property files, and it runs on SAT and SMT solvers"]
      safety: [true, cbmc, Checks assertions]
      security: [true, sv-comp, Competes on no-overflow]
      cegar: [true, cbmc, '--refine, for arrays and arithmetic only']
      open-source: [true, cbmc-licence, BSD 4-clause]
  eva:
    name: Frama-C Eva
    facts:
      TR1: [true, frama-c, Has several abstract domains]
      TR3: [true, frama-c, -eva-domains combines them]
      TR4: [true, frama-c, Writes the status of properties as CSV]
      TR5: [true, overview, Reads C]
      TR6: [true, frama-c, Raises alarms for invalid pointers]
      safety: [true, overview, Checks ACSL annotations]
      security: [true, frama-c, Raises alarms for overflows]
      over-approximation: [true, overview, Abstract interpretation]
      abstract-interpretation: [true, overview, Its method]
      gui: [true, overview, Frama-C has a graphical interface]
      open-source: [true, debian, LGPL 2.1]
  spin:
    name: SPIN
    facts:
      TR1: [true, spin, 'Depth-first, breadth-first, bitstate and swarm search']
      TR5: [false, spin, 'Reads Promela; C needs another tool, Modex']
      TR7: [false, spin, 'Takes LTL, but its searches are explicit']
      safety: [true, overview, Checks assertions]
      gui: [true, spin, iSpin]
      open-source: [true, debian, BSD 3-clause]
  abc:
    name: ABC
    facts:
      TR1: [true, abc, 'pdr, bmc3, int and reach']
      TR3: [true, abc, Commands chain into scripts]
      TR4: [true, abc, write_cex and write_status]
      TR5: [false, overview, Reads logic circuits]
      safety: [true, abc, pdr proves invariants]
      over-approximation: [true, abc, Interpolation and gate-level abstraction]
      cegar: [true, abc, '&gla refines from counterexamples and proofs']
      open-source: [true, debian, The licence of the University of California]
  spacer:
    name: Z3 Spacer
    facts:
      TR5: [false, overview, Reads Horn clauses]
      safety: [true, spacer, Verifies safety properties]
      over-approximation: [true, spacer, Combines abstraction with under-approximation]
      cegar: [true, spacer, Refines from proofs and counterexamples]
      open-source: [true, debian, MIT]
  cvc5:
    name: cvc5
    facts:
      TR5: [false, cvc5, Reads SMT-LIB and SyGuS]
      safety: [true, cvc5, Decides the formulas of an induction]
      open-source: [true, debian, 'BSD, linked with libraries under the GPL']
  btormc:
    name: BtorMC
    facts:
      TR1: [true, btormc, Bounded model checking and k-induction]
      TR4: [true, btormc, Writes BTOR2 witnesses]
      TR5: [false, btormc, Reads BTOR2]
      safety: [true, btormc, Checks bad-state properties]
      over-approximation: [true, btormc, k-induction]
      open-source: [true, btormc, MIT]
  pono:
    name: Pono
    facts:
      TR1: [true, pono, 'Bounded model checking, k-induction, interpolation and several kinds of IC3']
      TR3: [true, pono, Engine and SMT solver are chosen apart]
      TR4: [true, pono, Writes BTOR2 witnesses and VCD]
      TR5: [false, pono, 'Reads BTOR2, SMV and VMT']
      safety: [true, pono, Checks invariants]
      over-approximation: [true, pono, IC3 with implicit abstraction]
      cegar: [true, pono, Refines abstractions of arrays and of arithmetic]
      open-source: [true, pono, BSD]
  ric3:
    name: rIC3
    facts:
      TR1: [true, ric3, 'IC3, bounded model checking and k-induction']
      TR3: [true, ric3, Runs a portfolio of its engines]
      TR4: [true, ric3, Writes witnesses and certificates in AIGER's formats]
      TR5: [false, ric3, Reads AIGER and BTOR2]
      safety: [true, ric3, Checks bad-state properties]
      over-approximation: [true, ric3, IC3]
      open-source: [true, ric3, GPL 3]
  eldarica:
    name: Eldarica
    facts:
      TR2: [true, eldarica, Its C front end has the clocks of timed automata]
      TR5: [true, eldarica, Reads a fragment of C]
      safety: [true, eldarica, Solves Horn clauses]
      over-approximation: [true, eldarica, Predicate abstraction]
      cegar: [true, eldarica, Refines with interpolants]
      open-source: [true, eldarica, BSD]
  golem:
    name: Golem
    facts:
      TR1: [true, golem, 'Spacer, k-induction, interpolation and transition power abstraction']
      TR4: [true, golem, Writes proofs in Alethe]
      TR5: [false, golem, Reads Horn clauses]
      safety: [true, golem, Solves Horn clauses]
      over-approximation: [true, golem, Interpolation and predicate abstraction]
      cegar: [true, golem, Its predicate abstraction is refined]
      open-source: [true, golem, MIT]
  ultimate-automizer:
    name: Ultimate Automizer
    facts:
      TR4: [true, ultimate, Writes GraphML witnesses]
      TR5: [true, ultimate, Reads C]
      TR6: [true, ultimate, Checks dereferences and leaks]
      TR7: [true, ultimate, Takes LTL in SV-COMP's property files]
      safety: [true, ultimate, Checks that an error is unreachable]
      security: [true, ultimate, Checks overflows]
      over-approximation: [true, ultimate, Retries bit-precisely where it had to over-approximate]
  2ls:
    name: 2LS
    facts:
      TR1: [true, 2ls, 'Bounded model checking, k-induction and invariant inference']
      TR3: [true, 2ls, Its domains are combined by options]
      TR4: [true, 2ls, Writes GraphML witnesses]
      TR5: [true, 2ls, Reads C]
      TR6: [true, 2ls, Checks array bounds and pointers]
      safety: [true, 2ls, Checks assertions]
      security: [true, 2ls, Checks buffer overflows]
      over-approximation: [true, 2ls, Invariants from templates]
      abstract-interpretation: [true, 2ls, 'Intervals, zones and octagons']
      open-source: [true, 2ls, BSD]
