<script setup lang="ts">
import { FilePlus, GitCompareArrows, Pencil, Trash2 } from 'lucide-vue-next'
import { computed, ref } from 'vue'
import { absencesOf, exactnessOf, type Absence } from '../../../src-main/reports/charts/index.ts'
import type { PouRecord } from '../../../src-main/store/records.ts'
import type { Column } from '../../components/columns.ts'
import DataTable from '../../components/DataTable.vue'
import DiagnosticList from '../../components/DiagnosticList.vue'
import IconButton from '../../components/IconButton.vue'
import RenameDialog from '../../components/RenameDialog.vue'
import TabPanels from '../../components/TabPanels.vue'
import { withControls } from '../../controls.ts'
import ExportButton from '../../export/ExportButton.vue'
import { listSubject, type Subject } from '../../export/subjects.ts'
import { call } from '../../host/connection.ts'
import { chooseFiles } from '../../host/files.ts'
import { useAddress } from '../../shell/address.ts'
import { useDeleting } from '../../stores/deleting.ts'
import { useImporting } from '../../stores/importing.ts'
import { useLibrary, type LibraryContents } from '../../stores/library.ts'
import LibraryFiles from './LibraryFiles.vue'
import { ABOUT_STAND_INS } from './remarks.ts'
import StatusIcon from './StatusIcon.vue'
import VersionsDialog from './VersionsDialog.vue'

const { contents } = defineProps<{ contents: LibraryContents }>()

const COLUMNS: Column<PouRecord>[] = [
  { key: 'name', title: 'POU', value: ({ name }) => name },
  { key: 'kind', title: 'Kind', value: ({ kind }) => kind },
  { key: 'language', title: 'Language', value: ({ language }) => language },
  { key: 'file', title: 'File', value: ({ file }) => file },
  { key: 'status', title: 'Status', value: ({ status }) => status },
  { key: 'model', title: 'Model', value: (pou) => exactnessOf(pou) ?? '' },
]
const ABSENCE_COLUMNS: Column<Absence>[] = [
  { key: 'name', title: 'Stand-in for', value: ({ name }) => name },
  { key: 'pous', title: 'POUs that need it', value: ({ pous }) => pous, numeric: true },
]

const store = useLibrary()
const deleting = useDeleting()
const importing = useImporting()
const renaming = ref(false)
const comparing = ref(false)
const hasVersions = computed(
  () =>
    contents.pous.some(({ status }) => status === 'ok') &&
    (contents.files.some(({ current, version }) => current && version > 1) || store.libraries!.length > 1),
)
const diagnostics = computed(() => [...contents.diagnostics, ...contents.pous.flatMap((pou) => pou.diagnostics)])
const absences = computed(() => absencesOf(contents.pous))
const counts = computed(() => ({
  POUs: contents.pous.length,
  Files: contents.library.files,
  Problems: diagnostics.value.length,
  'Stand-ins': absences.value.length,
  'Not read': contents.skipped.length,
}))
const tabs = computed(() => [
  'POUs',
  'Files',
  'Problems',
  ...(absences.value.length > 0 ? ['Stand-ins'] : []),
  ...(contents.skipped.length > 0 ? ['Not read'] : []),
])
const tab = store.tabAmong(
  () => tabs.value,
  () => (contents.diagnostics.some(({ severity }) => severity === 'error') ? 'Problems' : 'POUs'),
)

const needed = useAddress<string>('/library', 'needs', '')
const needing = computed(() =>
  contents.pous.filter(({ standIns }) => standIns?.some((name) => name.toUpperCase() === needed.value.toUpperCase())),
)
const isNarrowed = computed(() => needing.value.length > 0)
const listed = computed(() => (isNarrowed.value ? needing.value : contents.pous))

function showNeeding({ name }: Absence): void {
  needed.value = name
  tab.value = 'POUs'
}

function subject(): Subject {
  const { name } = contents.library
  if (tab.value === 'Stand-ins')
    return listSubject('stand-ins', `The stand-ins of ${name}.`, absences.value, ABSENCE_COLUMNS)
  return listSubject(
    'pous',
    `The POUs of ${name}${isNarrowed.value ? ` that need ${needed.value}` : ''}.`,
    listed.value,
    COLUMNS,
  )
}
</script>

<template>
  <TabPanels v-model="tab" :tabs :counts label="Views of the library">
    <template #actions>
      <h2 class="truncate" :title="contents.library.name">{{ contents.library.name }}</h2>
      <button v-if="hasVersions" type="button" class="button quiet" @click="comparing = true">
        <GitCompareArrows :size="15" />Compare versions…
      </button>
      <IconButton
        :icon="FilePlus"
        label="Add files to this library"
        @click="importing.importPrograms(chooseFiles('files'), contents.library.id)"
      />
      <IconButton :icon="Pencil" label="Rename the library" @click="renaming = true" />
      <IconButton
        :icon="Trash2"
        label="Delete the library"
        @click="deleting.remove({ kind: 'library', id: contents.library.id }, contents.library.name)"
      />
      <ExportButton compact :subject />
    </template>
    <div v-if="tab === 'POUs'" class="scroll">
      <p v-if="isNarrowed" class="bar">
        <span class="truncate">Those that need a stand-in for {{ needed }}</span>
        <button type="button" class="link" @click="needed = ''">Show all</button>
      </p>
      <DataTable class="pous" label="POUs" :rows="listed" :columns="COLUMNS">
        <template #name="{ row }">
          <button type="button" class="link" @click="store.open(row.library, row)">
            {{ row.name }}
          </button>
        </template>
        <template #status="{ row }">
          <span class="row"><StatusIcon :status="row.status" aria-hidden="true" />{{ row.status }}</span>
        </template>
      </DataTable>
    </div>
    <LibraryFiles v-else-if="tab === 'Files'" :contents :diagnostics />
    <div v-else-if="tab === 'Stand-ins'" class="scroll">
      <p class="bar muted">{{ ABOUT_STAND_INS }}</p>
      <DataTable label="Stand-ins" :rows="absences" :columns="ABSENCE_COLUMNS">
        <template #name="{ row }">
          <button type="button" class="link" @click="showNeeding(row)">{{ row.name }}</button>
        </template>
      </DataTable>
    </div>
    <ul v-else-if="tab === 'Not read'" class="scroll padded stack" tabindex="0">
      <li v-for="{ file, reason } in contents.skipped" :key="file">
        {{ file }}
        <p class="muted">{{ withControls(reason) }}</p>
      </li>
    </ul>
    <div v-else class="scroll padded" tabindex="0">
      <DiagnosticList :diagnostics @reveal="store.reveal" />
      <p v-if="diagnostics.length === 0" class="muted">None. Every POU can be simulated and verified.</p>
    </div>
  </TabPanels>
  <VersionsDialog v-if="comparing" :contents @close="comparing = false" />
  <RenameDialog
    v-if="renaming"
    :name="contents.library.name"
    :save="(name) => call('library.rename', { library: contents.library.id, name })"
    @close="renaming = false"
  />
</template>

<style scoped>
li,
:deep(td:is(:nth-child(1), :nth-child(4))) {
  overflow-wrap: anywhere;
}

.pous :deep(td:is(:nth-child(2), :nth-child(6))) {
  white-space: nowrap;
}
</style>
