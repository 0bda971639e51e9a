<script setup lang="ts">
import { FileDown, Play, Plus, X } from 'lucide-vue-next'
import { computed, onBeforeUnmount, ref, shallowRef, watch } from 'vue'
import { headlineOf } from '../../../src-main/reports/charts/index.ts'
import DiagnosticList from '../../components/DiagnosticList.vue'
import EmptyState from '../../components/EmptyState.vue'
import ErrorDetails from '../../components/ErrorDetails.vue'
import IconButton from '../../components/IconButton.vue'
import QueryResult from '../../components/QueryResult.vue'
import SplitPane from '../../components/SplitPane.vue'
import TabPanels from '../../components/TabPanels.vue'
import ViewFrame from '../../components/ViewFrame.vue'
import { useQuery } from '../../host/query.ts'
import { useProject } from '../../stores/project.ts'
import CauseMatrix from './CauseMatrix.vue'
import type { Entry } from './entries.ts'
import MatrixChooser from './MatrixChooser.vue'
import ProjectChanges from './ProjectChanges.vue'
import ProjectChooser from './ProjectChooser.vue'
import ProjectText from './ProjectText.vue'
import RequirementDetails from './RequirementDetails.vue'
import RequirementDialog from './RequirementDialog.vue'
import RequirementList from './RequirementList.vue'
import SaveDialog from './SaveDialog.vue'

const TABS = ['Requirements', 'Matrix', 'Project file', 'Changes']
/** Soon enough to have followed a save by the time that a person is back from the IDE. */
const FOLLOW_MS = 1500

const store = useProject()
const editing = shallowRef<{ entry?: Entry }>()
const saving = ref(false)

let timer: number | undefined
const follow = (): unknown =>
  (timer = window.setTimeout(() => store.refresh().finally(() => timer && follow()), FOLLOW_MS))
follow()
void store.refresh()
onBeforeUnmount(() => (timer = void clearTimeout(timer)))

const outline = useQuery('project.outline', () => (store.opened ? { path: store.path } : undefined), { keep: true })
watch(
  () => store.stamp,
  (now) => now && outline.reload(),
)

const current = computed(() => {
  const all = outline.value?.requirements ?? []
  const cells = new Set(outline.value?.matrices.flatMap((matrix) => matrix.cells.map(({ id }) => id)))
  const shown = store.tab === 'Matrix' ? all.filter(({ id }) => cells.has(id)) : all
  return shown.find(({ id, each }) => id === store.chosen || each?.id === store.chosen) ?? shown.at(0)
})
const headline = computed(() => {
  if (store.isChecking) return { text: 'Checking…', tone: 'muted' }
  if (store.isStale) return { text: 'The files have changed since the last check.', tone: 'warning' }
  return store.checked ? headlineOf(store.checked.report.results) : { text: 'Not checked yet.', tone: 'muted' }
})
const warnings = computed(() => store.checked?.report.notes.filter(({ severity }) => severity === 'warning') ?? [])
</script>

<template>
  <ViewFrame title="Project">
    <template v-if="store.path" #context>
      <h2 class="truncate name">{{ store.opened?.project?.name }}</h2>
      <span class="muted small truncate path" :title="store.path">{{ store.path }}</span>
    </template>
    <template v-if="store.path" #actions>
      <button type="button" class="button" :disabled="!store.opened?.project || !!store.draft" @click="editing = {}">
        <Plus :size="15" />Add requirement
      </button>
      <button
        type="button"
        class="button"
        data-export
        :disabled="!store.opened || store.isChecking"
        @click="saving = true"
      >
        <FileDown :size="15" />Save the dossier…
      </button>
      <button type="button" class="button primary" :disabled="!store.opened || store.isChecking" @click="store.check">
        <Play :size="15" />{{ store.draft ? 'Save and check' : 'Check' }}
      </button>
      <IconButton :icon="X" label="Close the project" @click="store.open('')" />
    </template>

    <ProjectChooser v-if="!store.path" />
    <ErrorDetails v-if="store.error" class="padded" :error="store.error" />
    <TabPanels
      v-if="store.opened"
      v-model="store.tab"
      :tabs="TABS"
      :counts="{ Requirements: outline.value?.requirements.length }"
      label="Views of the project"
    >
      <template #actions>
        <button
          v-if="store.draft && store.tab !== 'Project file'"
          type="button"
          class="tag warning"
          @click="store.tab = 'Project file'"
        >
          not saved
        </button>
        <p
          class="headline"
          :class="headline.tone"
          role="status"
          aria-label="Result of the check"
          :aria-busy="store.isChecking"
        >
          {{ headline.text }}
        </p>
      </template>
      <ProjectText v-if="store.tab === 'Project file'" />
      <ProjectChanges v-else-if="store.tab === 'Changes'" />
      <QueryResult v-else v-slot="{ value }" :query="outline" waiting="Reading the program…">
        <MatrixChooser v-if="store.tab === 'Matrix' && value.matrices.length === 0" />
        <EmptyState v-else-if="!current" title="No requirements yet"
          >Press Add requirement, and say what the program must do.</EmptyState
        >
        <SplitPane
          v-else
          :key="store.tab"
          :label="`Width of the ${store.tab.toLowerCase()}`"
          :initial="store.tab === 'Matrix' ? 52 : 34"
        >
          <template #first>
            <div v-if="store.tab === 'Matrix'" class="scroll">
              <CauseMatrix v-for="(matrix, index) in value.matrices" :key="index" :matrix :current="current.id" />
            </div>
            <RequirementList v-else :outline="value" :current="current.id" />
            <details v-if="warnings.length > 0" class="warnings padded">
              <summary class="warning">Warnings: {{ warnings.length }}</summary>
              <DiagnosticList :diagnostics="warnings" />
            </details>
          </template>
          <template #second>
            <RequirementDetails
              :key="current.id"
              :requirement="current"
              :is-current="!outline.pending && store.stamp !== ''"
              @edit="(entry) => (editing = { entry })"
            />
          </template>
        </SplitPane>
      </QueryResult>
    </TabPanels>
    <RequirementDialog v-if="editing" :entry="editing.entry" @close="editing = undefined" />
    <SaveDialog v-if="saving" @close="saving = false" />
  </ViewFrame>
</template>

<style scoped>
.name {
  max-width: 260px;
}

.path {
  flex: 1 1 0;
}

.headline {
  font-weight: 600;
}

.warnings {
  flex: none;
  max-height: 40%;
  padding-block: 8px;
  overflow: auto;
  border-top: 1px solid var(--line);
}
</style>
