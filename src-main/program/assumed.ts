/** What a result assumes, and the words for it. It needs nothing of Node, so the window imports it too. */
import type { ModelSummary } from './program.ts'

/** Goes wherever a verdict goes. */
export interface Assumed {
  /** PLC programs only. `timed` says whether the cycle time can affect this verdict. */
  model?: ModelSummary & { timed?: boolean }
  /** The task's own. */
  assumptions?: string[]
  /** What its trace needs: the names of stand-ins, and open points. Each of those ends the sentence "This trace needs that …". */
  dependsOn?: string[]
}

const ORIGINS: Record<ModelSummary['cycleTime']['origin'], string> = {
  task: 'from the task',
  calls: 'its task does not call it once in each cycle',
  'free-running': 'free-running',
  setting: 'as set',
  default: 'the default',
}

function milliseconds({ min, max }: ModelSummary['cycleTime']): string {
  return `${min === max ? min : `${min}..${max}`} ms`
}

function plantLine({ file, drives, choices }: NonNullable<ModelSummary['plant']>): string {
  const free = choices.length > 0 ? `, with the free choices ${choices.join(', ')}` : ''
  return `Assumed of the plant: ${file} drives ${drives.join(', ')}${free}`
}

/** A line for the model and one for the assumptions, where there are any. */
export function assumedLines({ model, assumptions = [] }: Assumed): string[] {
  const facts = model && [
    `dialect ${model.dialect}`,
    `cycle time ${milliseconds(model.cycleTime)} (${ORIGINS[model.cycleTime.origin]})`,
    `${model.free.length} ${model.free.length === 1 ? 'variable' : 'variables'} free and ${model.fixed.length} fixed`,
    model.restarts ? 'warm restarts' : 'no restarts',
  ]
  return [
    ...(facts ? [`Assumed: ${facts.join(', ')}`] : []),
    ...(model?.standIns.length ? [`Stood in for: ${model.standIns.join(', ')}`] : []),
    ...(model?.plant ? [plantLine(model.plant)] : []),
    ...(assumptions.length > 0 ? [`Assumed in every cycle: ${assumptions.join('; ')}`] : []),
  ]
}

/** The lists behind the counts: the free variables by their reason, then the fixed ones. */
export function assumedLists({ model }: Assumed): string[] {
  if (!model) return []
  const byReason = new Map<string, string[]>()
  for (const name of model.free) {
    const label = Object.hasOwn(model.reasons, name) ? `Free (${model.reasons[name]})` : 'Free'
    if (!byReason.has(label)) byReason.set(label, [])
    byReason.get(label)!.push(name)
  }
  return [...byReason, ['Fixed', model.fixed] as const]
    .filter(([, names]) => names.length > 0)
    .map(([label, names]) => `${label}: ${names.join(', ')}`)
}

function neededStandIns({ model, dependsOn = [] }: Assumed): string[] {
  return dependsOn.filter((each) => model?.standIns.includes(each))
}

/** For the verdict's own line: the stand-ins that its trace needs, and a cycle time that matters and that nobody gave. */
export function verdictRemark({ model, dependsOn }: Assumed): string | undefined {
  const needed = neededStandIns({ model, dependsOn })
  const remarks = [
    ...(needed.length > 0 ? [`with the stand-in for ${needed.join(' and ')}`] : []),
    ...(model?.timed && model.cycleTime.origin === 'default'
      ? [`at the default cycle time of ${milliseconds(model.cycleTime)}`]
      : []),
  ]
  return remarks.join(', ') || undefined
}

export function dependsOnLines({ model, dependsOn = [] }: Assumed): string[] {
  return dependsOn
    .filter((each) => !model?.standIns.includes(each))
    .map((sentence) => `This trace needs that ${sentence}.`)
}

/** Where no verdict's line names the stand-ins. */
export function allDependsOnLines(assumed: Assumed): string[] {
  const standIns = neededStandIns(assumed)
  return [...standIns.map((name) => `This trace needs the stand-in for ${name}.`), ...dependsOnLines(assumed)]
}

/** Those fields of a result, for another that is made from it. */
export function assumedOf({ model, assumptions, dependsOn }: Assumed): Assumed {
  return { model, assumptions, dependsOn }
}
