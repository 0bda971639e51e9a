import type { TrioSearch } from '../cooperate/trios/search.ts'
import type { Tally } from '../cooperate/trios/teams.ts'
import { count } from '../io/text-table.ts'

function describe({ fn, fp, review, inconclusive }: Tally): string {
  return `${fn} FN, ${fp} FP, ${review} for review and ${inconclusive} inconclusive`
}

/** The findings of a search, a sentence each. */
export function trioSummary(search: TrioSearch): string[] {
  const { tasks, trios, independent, heldOut, virtualBest, leftOut, teams, sharingEngine, unit } = search
  if (tasks === 0)
    return ['No task has both a known truth and all its runs, so no trio or pair is better than another.']
  const best = trios.at(0)
  const { tp, tn, fp, fn } = virtualBest
  return [
    best
      ? `The best trio is ${best.tools.join(' + ')}: ${describe(best)}, of ${count(tasks, 'task')} with a known truth.`
      : 'There are fewer than three tools to choose from, so there is no trio.',
    best?.sameFamily && 'Two of its tools are of one family, so their mistakes are not independent.',
    heldOut &&
      `On ${unit}s that were not used to choose it, the best trio has ${describe(heldOut)} (${heldOut.folds.length}-fold cross-validation).`,
    independent &&
      independent !== best &&
      `Of three families, none of which made a ground truth, the best is ${independent.tools.join(' + ')}: ${describe(independent)}.`,
    tp + tn + fp + fn > 0 &&
      `The virtual best ${leftOut.length + sharingEngine.length > 0 ? 'of the tools that take part' : 'tool'} is right on ${count(tp + tn, 'task')}. Every tool is wrong on ${fp + fn}.`,
    leftOut.length > 0 && `Left out for having made a ground truth: ${leftOut.join(', ')}.`,
    sharingEngine.length > 0 && `Left out for sharing ScanBench’s engine: ${sharingEngine.join(', ')}.`,
    teams.length > 0 && `Left out as teams, which are not single tools: ${teams.join(', ')}.`,
  ].filter((sentence) => typeof sentence === 'string')
}
