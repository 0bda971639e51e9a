import { readDuration } from '../language/iec/syntax/literals.ts'
import { readDefine } from '../language/iec/syntax/parser/conditions.ts'
import { DIALECT_NAMES, MOST_MEMORY_BOUND, type Replacement, type Settings } from '../program/task.ts'

/** How a setting is written on the command line and in a suite. */
export interface SettingText {
  key: keyof Settings
  flag: string
  description: string
  /** What it accepts, to follow "must be". */
  accepts: string
  /** Whether it is a list, which may be given in parts. */
  repeats?: boolean
  /** Gives nothing for text that it does not accept. */
  read(text: string): Settings | undefined
}

const NANOSECONDS_PER_MS = 1_000_000n
const LONGEST_CYCLE_MS = 0x7fffffffn

function readMilliseconds(text: string): number | undefined {
  const plain = text.replace(/\s+/g, '').replace(/^(?:t|time)#/i, '')
  const nanoseconds = readDuration(/^\d+$/.test(plain) ? `${plain}ms` : plain)
  if (nanoseconds === undefined || nanoseconds % NANOSECONDS_PER_MS !== 0n) return undefined
  const milliseconds = nanoseconds / NANOSECONDS_PER_MS
  return milliseconds >= 1n && milliseconds <= LONGEST_CYCLE_MS ? Number(milliseconds) : undefined
}

function readCycleTime(text: string): Settings | undefined {
  const ends = text.split(/\.\.|[-–]/).map(readMilliseconds)
  const [min, max] = [ends[0], ends.at(-1)]
  return ends.length <= 2 && min && max && min <= max ? { cycleTime: { min, max } } : undefined
}

const TRUE_WORDS = /^(?:true|t|yes|y|on|1|wahr|vrai|vero|verdadero|verdadeiro|waar|ja)$/i
const FALSE_WORDS = /^(?:false|f|no|n|off|0|falsch|faux|falso|onwaar|nein)$/i

/** As people and the spreadsheets of several languages write it. */
export function readBoolean(text: string): boolean | undefined {
  return TRUE_WORDS.test(text) ? true : FALSE_WORDS.test(text) ? false : undefined
}

function oneOf<Key extends keyof Settings>(
  key: Key,
  ...words: (Settings[Key] & string)[]
): Pick<SettingText, 'key' | 'accepts' | 'read'> {
  return {
    key,
    accepts: `${words.slice(0, -1).join(', ')} or ${words.at(-1)}`,
    read(text) {
      const word = words.find((each) => each === text.toLowerCase())
      return word && { [key]: word }
    },
  }
}

/** A comma inside brackets, as in `m[1,2]`, is part of a name. */
function names(key: 'free' | 'fixed'): Pick<SettingText, 'key' | 'accepts' | 'repeats' | 'read'> {
  return {
    key,
    accepts: 'names of variables, in which * stands for any text',
    repeats: true,
    read(text) {
      const list = text.match(/(?:"[^"]*"|\[[^\]]*\]|[^\s,;|])+/g)
      return list ? { [key]: list } : undefined
    },
  }
}

/** The later ones win, but lists add up, and a name that the later list has leaves the opposite list. */
export function mergeSettings(earlier: Settings, later: Settings): Settings {
  const merged = { ...earlier, ...later }
  if (earlier.define && later.define)
    merged.define = [...earlier.define.filter((each) => !later.define!.includes(each)), ...later.define]
  if (earlier.replace && later.replace) {
    const isOverruled = ({ pou, line }: Replacement): boolean =>
      later.replace!.some((each) => each.pou.toUpperCase() === pou.toUpperCase() && each.line === line)
    merged.replace = [...earlier.replace.filter((each) => !isOverruled(each)), ...later.replace]
  }
  for (const [key, opposite] of [
    ['free', 'fixed'],
    ['fixed', 'free'],
  ] as const) {
    const overruled = new Set(later[opposite]?.map((name) => name.toUpperCase()))
    const kept = earlier[key]?.filter((name) => !overruled.has(name.toUpperCase())) ?? []
    merged[key] = [...new Set([...kept, ...(later[key] ?? [])])]
    if (merged[key].length === 0) delete merged[key]
  }
  return merged
}

/** As the keys of a task file. */
export function settingsAsWritten({ cycleTime, replace, plant, ...others }: Settings): Record<string, unknown> {
  return {
    cycleTime: cycleTime && `${cycleTime.min}ms..${cycleTime.max}ms`,
    replace: replace?.map(({ pou, line, file }) => (file ? `${pou}=${file}` : line ? `${pou}:${line}` : pou)),
    plant: plant?.file,
    ...others,
  }
}

export const SETTING_TEXTS: SettingText[] = [
  {
    ...oneOf('dialect', ...DIALECT_NAMES),
    flag: '--dialect <name>',
    description: 'the family of PLCs (default: the one that the files show)',
  },
  {
    ...oneOf('environment', 'open', 'closed'),
    flag: '--environment <kind>',
    description: 'closed lets only inputs and globals change between cycles (default: open)',
  },
  { ...names('free'), flag: '--free <name>', description: 'what the environment can write too; may repeat' },
  { ...names('fixed'), flag: '--fixed <name>', description: 'what the environment cannot write; may repeat' },
  {
    key: 'replace',
    flag: '--replace <pou>',
    description: 'a stand-in for a POU or for one of its lines, or your own ST for it; may repeat',
    accepts: 'POU, POU:LINE or POU=FILE',
    repeats: true,
    read(text) {
      const found = text
        .split(/[,;|]/)
        .map((each) => /^\s*"?([^=:"]+?)"?\s*(?::\s*([1-9]\d{0,8})|=\s*(\S.*?))?\s*$/.exec(each))
      if (found.includes(null)) return undefined
      return {
        replace: (found as RegExpExecArray[]).map(([, pou, line, file]) => ({
          pou,
          ...(line && { line: Number(line) }),
          ...(file && { file }),
        })),
      }
    },
  },
  {
    key: 'plant',
    flag: '--plant <file>',
    description: 'a plant model, which drives inputs between cycles',
    accepts: 'a file with one PROGRAM in Structured Text',
    read: (file) => (file ? { plant: { file } } : undefined),
  },
  {
    key: 'define',
    flag: '--define <name>',
    description: "a compiler define for {IF} pragmas, besides the project's own; may repeat",
    accepts: "NAME or NAME='text'",
    repeats: true,
    read(text) {
      const define = text.match(/[^\s,;|:=']+(?:\s*:?=\s*(?:'[^']*'|[^\s,;|']*))?|[^\s,;|]/g)
      return define?.every(readDefine) ? { define } : undefined
    },
  },
  {
    key: 'application',
    flag: '--application <name>',
    description: 'the PLC to check, where the files hold several (default: the one that has the top)',
    accepts: 'the name of an application',
    read: (application) => (application ? { application } : undefined),
  },
  {
    key: 'cycleTime',
    flag: '--cycle-time <time>',
    description: "the scan cycle (default: the PLC task's INTERVAL, else 10ms)",
    accepts: 'whole milliseconds above 0, such as 10ms, T#1s or the range 5ms..20ms',
    read: readCycleTime,
  },
  {
    ...oneOf('integers', 'bitvector', 'modulo', 'mathematical'),
    flag: '--integers <model>',
    description: "how integers are modelled (default: the language's own)",
  },
  {
    ...oneOf('arrays', 'enumerated', 'dynamic'),
    flag: '--arrays <model>',
    description: 'how arrays are translated (default: enumerated)',
  },
  {
    key: 'fallingEdgeAtStart',
    flag: '--falling-edge-at-start <yes-or-no>',
    description: 'whether F_TRIG fires if CLK is FALSE at its first call (default: as in the dialect)',
    accepts: 'yes or no',
    read(text) {
      const fallingEdgeAtStart = readBoolean(text)
      return fallingEdgeAtStart === undefined ? undefined : { fallingEdgeAtStart }
    },
  },
  {
    ...oneOf('intermediateWidth', 'operands', 'native'),
    flag: '--intermediate-width <width>',
    description: 'the width of intermediate integer results (default: as in the dialect)',
  },
  {
    key: 'memoryBound',
    flag: '--memory-bound <count>',
    description: 'the most objects of one type that __NEW can have allocated at a time (default: 8)',
    accepts: `a whole number from 1 to ${MOST_MEMORY_BOUND}`,
    read: (text) =>
      /^[1-9]\d*$/.test(text) && Number(text) <= MOST_MEMORY_BOUND ? { memoryBound: Number(text) } : undefined,
  },
  {
    ...oneOf('fairness', 'none', 'weak'),
    flag: '--fairness <kind>',
    description: 'which runs of a component model count for LTL (default: none)',
  },
]
