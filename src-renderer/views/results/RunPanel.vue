<script setup lang="ts">
import { Columns2, X } from 'lucide-vue-next'
import { computed, watch } from 'vue'
import type { Verdict } from '../../../src-main/program/verdict.ts'
import { decisionFor, verdictRemark } from '../../../src-main/reports/charts/index.ts'
import type { MatrixTask } from '../../../src-main/scoring/matrix.ts'
import type { Cell } from '../../../src-main/store/records.ts'
import AssumedNote from '../../components/AssumedNote.vue'
import EmptyState from '../../components/EmptyState.vue'
import IconButton from '../../components/IconButton.vue'
import OutcomeMark from '../../components/OutcomeMark.vue'
import QueryResult from '../../components/QueryResult.vue'
import SourceVersion from '../../components/SourceVersion.vue'
import TabPanels from '../../components/TabPanels.vue'
import SourceView from '../../editor/SourceView.vue'
import { useQuery } from '../../host/query.ts'
import { placeOf, useAddress } from '../../shell/address.ts'
import TraceExplorer from '../../trace/TraceExplorer.vue'
import GeneratedModel from './GeneratedModel.vue'
import RunFacts from './RunFacts.vue'
import RunStory from './RunStory.vue'
import TraceExplanation from './TraceExplanation.vue'

const { cell, task, verdict, seconds } = defineProps<{
  cell: Cell
  task: MatrixTask
  verdict: Verdict | null
  seconds: number | null
}>()
defineEmits<{ close: [] }>()

const decision = computed(() => decisionFor(task, cell.tool))
const run = useQuery('experiment.runDetails', () => (verdict === null ? undefined : cell))
// A retry or a review changes the open cell.
watch(
  () => `${verdict} ${seconds} ${decision.value}`,
  () => !run.pending && run.reload(),
)
const traces = computed(() => (run.value?.trace?.length ? [{ label: run.value.tool, trace: run.value.trace }] : []))
const tabs = computed(() => [
  ...(traces.value.length > 0 ? ['Trace', 'Story', 'Explanation'] : []),
  'Details',
  'Log',
  'Model',
])

const EARLIER = 'This run was made under an earlier model, and may not hold on the PLC. Run the task again.'
const warnings = computed(() => [...(run.value?.earlierModel ? [EARLIER] : []), ...(run.value?.warnings ?? [])])

/** Going from cell to cell keeps the chosen tab, wherever a run has it. */
const preferred = useAddress<string>('/results', 'view', 'Trace', { replace: true })
const tab = computed({
  get: () => (tabs.value.includes(preferred.value) ? preferred.value : 'Details'),
  set: (chosen) => (preferred.value = chosen),
})
</script>

<template>
  <section class="fill" aria-label="Run">
    <TabPanels v-model="tab" :tabs label="Views of the run">
      <template #actions>
        <h2 class="truncate" :title="`${cell.tool} on ${task.name}`">{{ cell.tool }} on {{ task.name }}</h2>
        <OutcomeMark :verdict :truth="task.truth" :decision />
        <span v-if="run.value && verdictRemark(run.value)" class="muted small">{{ verdictRemark(run.value) }}</span>
        <span v-if="run.value?.spurious" class="tag bad" title="The simulator could not replay this trace"
          >spurious</span
        >
        <RouterLink
          :to="{ path: '/compare', query: { ...placeOf('/compare').query, tab: undefined, search: undefined } }"
          class="button quiet"
          ><Columns2 :size="15" />Compare tools</RouterLink
        >
        <IconButton :icon="X" label="Close the run" @click="$emit('close')" />
      </template>
      <SourceVersion class="remarks" :task="cell.task" />
      <AssumedNote v-if="run.value" class="remarks" :assumed="run.value" :warnings />
      <GeneratedModel v-if="tab === 'Model'" :task="cell.task" :tool="cell.tool" />
      <EmptyState v-else-if="verdict === null" title="Not run yet"
        >Its result appears here when the experiment reaches it.</EmptyState
      >
      <QueryResult v-else v-slot="{ value }" :query="run">
        <TraceExplorer v-if="tab === 'Trace'" :task="cell.task" :formula="task.property" :traces with-source>
          <code class="formula muted truncate" :title="task.property">{{ task.property }}</code>
        </TraceExplorer>
        <RunStory
          v-else-if="tab === 'Story'"
          :task="cell.task"
          :trace="traces[0].trace"
          :is-violation="value.verdict !== 'true'"
        />
        <TraceExplanation
          v-else-if="tab === 'Explanation'"
          :key="`${cell.task} ${cell.tool}`"
          :task="cell.task"
          :formula="task.property"
          :trace="traces[0].trace"
        />
        <RunFacts
          v-else-if="tab === 'Details'"
          :run="{ ...value, verdict: decision ? 'unknown' : value.verdict }"
          :formula="task.property"
        />
        <SourceView v-else-if="value.log" :source="{ path: 'run.log', text: value.log }" />
        <EmptyState v-else title="No log">The tool printed nothing.</EmptyState>
      </QueryResult>
    </TabPanels>
  </section>
</template>

<style scoped>
h2 {
  max-width: 420px;
}

.remarks {
  padding: 5px var(--gutter);
  border-bottom: 1px solid var(--line);
}

.formula {
  flex: 1 1 0;
  font-size: 11px;
}
</style>
