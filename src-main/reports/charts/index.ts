// All that the window takes from the main process's code. Nothing here may import Node.
import { selectTools, type VerdictMatrix } from '../../scoring/matrix.ts'
import { withNotes } from '../../scoring/remarks.ts'
import { scoreTools, type Convention } from '../../scoring/score.ts'
import { agreementChart } from './agreement.ts'
import { cactusChart } from './cactus.ts'
import { lookOf, type Chart, type ChartStyle } from './chart.ts'
import type { ChartId } from './catalogue.ts'
import { confusionChart } from './confusion.ts'
import { ratesChart } from './rates.ts'
import { timesChart } from './times.ts'
import { tradeoffChart } from './tradeoff.ts'
import { whyEmpty } from './why-empty.ts'

export { assumedLines, assumedLists, verdictRemark, dependsOnLines } from '../../program/assumed.ts'
export { inPlcNotation } from '../../program/notations.ts'
export { outsideEvents } from '../../program/outside-events.ts'
export { storyText } from '../../program/story.ts'
export { shapeOf } from '../../language/iec/diagram/drawing/symbols.ts'
export { timingFigure } from '../dossier/timing.ts'
export { changeFigure, changeTitle, comparisonLists, comparisonTitle } from '../project/comparison.ts'
export { evidenceText, headlineOf, markOf, placeText } from '../dossier/wording.ts'
export { FEATURE_GROUP_NAMES, featureGroupsOf } from '../../scoring/breakdown.ts'
export { groupedBy } from '../../scoring/clusters.ts'
export { costOf, timeSentence } from '../../scoring/measured.ts'
export { measureName, MEASURES, PHASES, timeOf } from '../../scoring/measures.ts'
export { opinionText } from '../../program/second-opinion.ts'
export { filterRows, type MatrixFilter } from '../../scoring/filter.ts'
export { FEATURE_FORMS, readFeature, selectTasks } from '../../suite/selection.ts'
export { statusText } from '../../store/status-text.ts'
export { decisionFor, outcomeOf, selectRows } from '../../scoring/matrix.ts'
export { notesOn, remarksOn } from '../../scoring/remarks.ts'
export { scoreTools } from '../../scoring/score.ts'
export { CHARTS, type ChartId } from './catalogue.ts'
export { filterOfClick, type Chart, type ChartStyle } from './chart.ts'
export { formatRate } from './labels.ts'
export { rankingChart, type RankedTool } from './ranking.ts'

export interface ChartRequest {
  id: ChartId
  /** Default: all. `times` draws the first two. */
  tools?: string[]
  convention?: Convention
}

function withConvention(chart: Chart, convention?: Convention): Chart {
  if (convention !== 'published') return chart
  return { ...chart, caption: `${chart.caption} Published convention: FPR = FP/(FP+TP), FNR = FN/(FN+TN).` }
}

function drawChart({ id, convention }: ChartRequest, matrix: VerdictMatrix, style: ChartStyle): Chart {
  const look = lookOf(style)
  switch (id) {
    case 'rates':
      return withConvention(ratesChart(scoreTools(matrix, convention), look), convention)
    case 'tradeoff':
      return withConvention(tradeoffChart(scoreTools(matrix, convention), look), convention)
    case 'confusion':
      return confusionChart(scoreTools(matrix), look)
    case 'cactus':
      return cactusChart(matrix, look)
    case 'agreement':
      return agreementChart(matrix, look)
    case 'times': {
      const [first, second = first] = matrix.tools
      return first ? timesChart(matrix.tasks, first, second, look) : cactusChart(matrix, look)
    }
  }
}

export function buildChart(request: ChartRequest, whole: VerdictMatrix, style: ChartStyle): Chart {
  const matrix = request.tools ? selectTools(whole, request.tools) : whole
  const chart = drawChart(request, matrix, style)
  const reason = whyEmpty(request.id, matrix, request.convention)
  return withNotes(reason ? { ...chart, whyEmpty: reason, caption: `${chart.caption} ${reason}` } : chart, matrix.tasks)
}

export { absencesOf, exactnessOf, type Absence } from '../../language/exactness.ts'
