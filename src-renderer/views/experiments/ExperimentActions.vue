<script setup lang="ts">
import { Pencil, Trash2 } from 'lucide-vue-next'
import { computed, ref } from 'vue'
import { useRouter } from 'vue-router'
import type { ExperimentRecord, Limits } from '../../../src-main/store/records.ts'
import IconButton from '../../components/IconButton.vue'
import ModalDialog from '../../components/ModalDialog.vue'
import RenameDialog from '../../components/RenameDialog.vue'
import { call } from '../../host/connection.ts'
import { useDeleting } from '../../stores/deleting.ts'
import { useDraft } from '../../stores/draft.ts'
import { useFeedback } from '../../stores/feedback.ts'
import LimitFields from './LimitFields.vue'
import ReplicateDialog from './ReplicateDialog.vue'

const props = defineProps<{ experiment: ExperimentRecord }>()

const router = useRouter()
const feedback = useFeedback()
const deleting = useDeleting()
const renaming = ref(false)
const replicating = ref(false)
const retryLimits = ref<Limits>()
const target = computed(() => ({ experiment: props.experiment.id }))

function proposeRetry(): void {
  const { timeoutSeconds, cpuSeconds, memoryMb, cores } = props.experiment.retryLimits ?? props.experiment.limits
  retryLimits.value = { timeoutSeconds: 2 * timeoutSeconds, cpuSeconds: cpuSeconds && 2 * cpuSeconds, memoryMb, cores }
}

async function retry(limits: Limits): Promise<void> {
  await feedback.attempt('Retrying', async () => {
    await call('experiment.retry', { ...target.value, limits })
    retryLimits.value = undefined
  })
}

/** Its runs cannot be joined by those of today's model, so its tasks go into a new experiment. */
async function runAgain(): Promise<void> {
  const tasks = await feedback.attempt('Reading its tasks', () => call('experiment.tasks', target.value))
  if (!tasks) return
  const { name, tools, limits } = props.experiment
  const draft = useDraft()
  draft.start(tasks, name)
  draft.tools = tools.map(({ id }) => id)
  draft.teams = draft.tools.filter((id) => id.includes(':'))
  draft.limits = { ...limits }
  await router.push('/experiments/new')
}
</script>

<template>
  <span class="actions row">
    <button
      v-if="experiment.status === 'running'"
      type="button"
      class="button"
      @click="feedback.attempt('Cancelling', () => call('experiment.cancel', target))"
    >
      Cancel
    </button>
    <button v-else-if="experiment.earlierModel > 0" type="button" class="button" @click="runAgain">Run again…</button>
    <template v-else-if="experiment.executor !== 'imported'">
      <button
        v-if="experiment.status !== 'finished'"
        type="button"
        class="button"
        @click="feedback.attempt('Resuming', () => call('experiment.start', target))"
      >
        Resume
      </button>
      <button v-else type="button" class="button" @click="proposeRetry">Retry…</button>
    </template>
    <button
      v-if="experiment.executor === 'imported' && experiment.limits.timeoutSeconds > 0"
      type="button"
      class="button"
      @click="replicating = true"
    >
      Replicate…
    </button>
    <IconButton :icon="Pencil" :label="`Rename ${experiment.name}`" @click="renaming = true" />
    <IconButton
      :icon="Trash2"
      :label="`Delete ${experiment.name}`"
      :disabled="experiment.status === 'running'"
      @click="deleting.remove({ kind: 'experiment', id: experiment.id }, experiment.name)"
    />
  </span>
  <ReplicateDialog v-if="replicating" :experiment @close="replicating = false" />
  <RenameDialog
    v-if="renaming"
    :name="experiment.name"
    :save="(name) => call('experiment.rename', { ...target, name })"
    @close="renaming = false"
  />
  <ModalDialog
    v-if="retryLimits"
    title="Retry the inconclusive runs"
    @close="retryLimits = undefined"
    @submit="retry(retryLimits)"
  >
    <p>
      Runs that gave no verdict are run again under these limits. Each keeps its result until the new run ends. The
      others stay as they are.
    </p>
    <LimitFields v-model="retryLimits" />
    <template #actions>
      <button type="button" class="button" @click="retryLimits = undefined">Cancel</button>
      <button class="button primary">Retry</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.actions {
  justify-content: end;
  gap: 4px;
}
</style>
