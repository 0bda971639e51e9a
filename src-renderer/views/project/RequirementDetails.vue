<script setup lang="ts">
import { Pencil, Trash2 } from 'lucide-vue-next'
import { computed, ref } from 'vue'
import type { ProjectOutline } from '../../../src-main/project/outline.ts'
import { evidenceText, placeText, verdictRemark } from '../../../src-main/reports/charts/index.ts'
import AssumedNote from '../../components/AssumedNote.vue'
import DiagnosticList from '../../components/DiagnosticList.vue'
import IconButton from '../../components/IconButton.vue'
import LineFigure from '../../components/LineFigure.vue'
import QueryResult from '../../components/QueryResult.vue'
import { call } from '../../host/connection.ts'
import { useQuery } from '../../host/query.ts'
import { useFeedback } from '../../stores/feedback.ts'
import { useProject, type Edits } from '../../stores/project.ts'
import { saveTest } from '../../trace/save-test.ts'
import StoryView from '../../trace/StoryView.vue'
import AcceptDialog from './AcceptDialog.vue'
import { acceptancesOf, entryAt, type Entry } from './entries.ts'
import StatusMark from './StatusMark.vue'

const { requirement, isCurrent } = defineProps<{
  requirement: ProjectOutline['requirements'][number]
  /** Whether it is from the file as that is now. */
  isCurrent: boolean
}>()
defineEmits<{ edit: [entry: Entry] }>()

const store = useProject()
const feedback = useFeedback()
const accepting = ref(false)

const result = computed(() => store.results.get(requirement.id))
const canEdit = computed(() => isCurrent && !store.draft)
const entry = computed(() => (canEdit.value ? entryAt(store.opened!, requirement.span) : undefined))
const violation = computed(() => {
  const { id, trace, verdict } = result.value ?? {}
  return id && trace && verdict === 'false' && !store.isStale ? { path: store.path, id, trace } : undefined
})
const suspects = useQuery('dossier.suspects', () => violation.value, { outlives: true })
const assumed = computed(() =>
  result.value ? { ...result.value, dependsOn: (result.value.story ?? result.value).dependsOn } : requirement,
)
const remark = computed(() => result.value && verdictRemark(assumed.value))

async function change(edits: Edits, told: string): Promise<void> {
  const { text, revision } = store.opened!
  if (!(await store.write({ revision, edits }))) return
  const after = store.opened!.revision
  feedback.tell(told, async () => {
    await call('project.save', { path: store.path, revision: after, text })
    await store.refresh()
  })
}

const withoutAcceptances = (id: string): Edits => acceptancesOf(store.opened!, id).map((path) => ({ path }))

function remove({ path, requirement: { id } }: Entry): Promise<void> {
  return change([{ path }, ...withoutAcceptances(id)], `Removed ${id}.`)
}
</script>

<template>
  <section class="fill" aria-label="Requirement">
    <div class="bar">
      <h2 class="truncate">{{ requirement.id }}</h2>
      <StatusMark :id="requirement.id" />
      <span class="push" />
      <button
        v-if="violation"
        type="button"
        class="button"
        @click="saveTest((signal) => call('dossier.tcunit', violation!, signal))"
      >
        Save as a TcUnit test
      </button>
      <template v-if="canEdit && !store.isStale">
        <button v-if="result?.status === 'violated'" type="button" class="button" @click="accepting = true">
          Accept…
        </button>
        <button
          v-if="result?.status === 'accepted'"
          type="button"
          class="button"
          @click="change(withoutAcceptances(requirement.id), 'It is no longer accepted.')"
        >
          Withdraw the acceptance
        </button>
      </template>
      <template v-if="entry">
        <IconButton :icon="Pencil" label="Edit the requirement" @click="$emit('edit', entry)" />
        <IconButton :icon="Trash2" label="Remove the requirement" @click="remove(entry)" />
      </template>
    </div>
    <div class="scroll padded stack loose" tabindex="0">
      <p class="sentence">{{ requirement.sentence }}</p>
      <DiagnosticList v-if="requirement.diagnostics.length > 0" :diagnostics="requirement.diagnostics" />
      <dl class="facts">
        <dt>Formula</dt>
        <dd class="code">{{ requirement.formula }}</dd>
        <template v-if="requirement.reading !== requirement.sentence">
          <dt>It reads</dt>
          <dd>{{ requirement.reading }}</dd>
        </template>
        <template v-if="requirement.span">
          <dt>Written in</dt>
          <dd>{{ placeText(requirement.span) }}</dd>
        </template>
        <template v-if="result && !store.isStale">
          <dt>Evidence</dt>
          <dd :class="{ warning: result.status === 'inconclusive' }">
            {{ evidenceText(result) }} <span v-if="remark" class="warning">This is {{ remark }}.</span>
          </dd>
          <template v-if="result.status !== 'inconclusive' && result.reason">
            <dt>Reason</dt>
            <dd>{{ result.reason }}</dd>
          </template>
          <template v-if="result.accepted">
            <dt>Accepted because</dt>
            <dd>{{ result.accepted }}</dd>
          </template>
        </template>
      </dl>
      <template v-if="result?.story">
        <p v-if="store.isStale" class="notice">This run is from before the files changed.</p>
        <StoryView :story="result.story" :is-violation="result.verdict === 'false'" />
      </template>
      <section v-if="violation" class="stack" aria-label="Suspects">
        <h3>Where to look, the likeliest first</h3>
        <QueryResult v-slot="{ value }" :query="suspects" waiting="Looking for the statements at fault…">
          <dl v-if="value.lines.length > 0" class="facts">
            <template v-for="({ span, instance, text }, index) in value.lines" :key="index">
              <dt>{{ placeText(span) }}{{ instance && `, in ${instance}` }}</dt>
              <dd class="code">{{ text }}</dd>
            </template>
          </dl>
          <p v-else class="muted">{{ value.shortfall ?? 'No statement of the program is involved.' }}</p>
          <LineFigure v-for="figure in value.figures" :key="figure.title" :figure />
        </QueryResult>
      </section>
      <AssumedNote :assumed :warnings="result?.warnings" />
    </div>
    <AcceptDialog v-if="accepting" :id="requirement.id" @close="accepting = false" />
  </section>
</template>

<style scoped>
.sentence {
  font-size: 15px;
  overflow-wrap: anywhere;
}

.facts {
  grid-template-columns: minmax(130px, max-content) minmax(40%, 1fr);
}
</style>
