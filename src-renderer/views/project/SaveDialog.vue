<script setup lang="ts">
import { computed, ref } from 'vue'
import ModalDialog from '../../components/ModalDialog.vue'
import { call } from '../../host/connection.ts'
import { saveFile, type Upload } from '../../host/files.ts'
import { useFeedback } from '../../stores/feedback.ts'
import { useProject } from '../../stores/project.ts'

const emit = defineEmits<{ close: [] }>()

const FORMATS = {
  pdf: 'The dossier as a PDF, to sign',
  html: 'The dossier as one HTML file',
  xlsx: 'The matrix with each cell marked, as XLSX',
  junit: 'JUnit XML, for a pipeline',
  sarif: 'SARIF, for a pipeline',
}

const store = useProject()
const feedback = useFeedback()
const format = ref<keyof typeof FORMATS>('pdf')
const hasMatrix = computed(() => store.opened?.project?.sections.some(({ matrices }) => matrices.length > 0))

async function made(chosen: keyof typeof FORMATS): Promise<Upload | undefined> {
  const { path } = store
  if (chosen === 'pdf' || chosen === 'html')
    return store.checking(
      'Making the dossier',
      (signal) => call('dossier.make', { path, format: chosen }, signal),
      ({ report }) => report,
    )
  if (!(await store.saveDraft())) return undefined
  const file = await feedback.attempt('Checking', (signal) => call('project.file', { path, format: chosen }, signal))
  return file && { name: file.fileName, base64: file.base64 }
}

async function save(): Promise<void> {
  emit('close')
  const file = await made(format.value)
  const saved = file && (await feedback.attempt('Saving', () => saveFile(file)))
  if (saved) feedback.tell(`Saved ${saved}.`)
}
</script>

<template>
  <ModalDialog title="Save the results" @close="emit('close')" @submit="save">
    <div class="stack">
      <label v-for="(words, value) in FORMATS" :key="value" class="row">
        <input v-model="format" type="radio" name="format" :value :disabled="value === 'xlsx' && !hasMatrix" />{{
          words
        }}
      </label>
    </div>
    <p class="muted">
      For a dossier every requirement is checked anew, and Z3 re-checks each proof. That takes longer than Check.
    </p>
    <template #actions>
      <button type="button" class="button" @click="emit('close')">Cancel</button>
      <button class="button primary">Save</button>
    </template>
  </ModalDialog>
</template>
