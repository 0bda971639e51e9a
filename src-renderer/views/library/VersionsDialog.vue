<script setup lang="ts">
// Compares a POU's outputs with those that it gave with earlier versions of the files, or gives in another library.
import { computed, reactive, ref } from 'vue'
import DiffResult from '../../components/DiffResult.vue'
import JobDialog from '../../components/JobDialog.vue'
import { useJob } from '../../components/use-job.ts'
import { call } from '../../host/connection.ts'
import { useLibrary, type LibraryContents } from '../../stores/library.ts'

const { contents } = defineProps<{ contents: LibraryContents }>()
defineEmits<{ close: [] }>()

const store = useLibrary()
const others = computed(() => store.libraries?.filter(({ library }) => library.id !== contents.library.id) ?? [])
const changed = contents.files
  .filter(({ current, version }) => current && version > 1)
  .map(({ path }) => ({ path, versions: contents.files.filter((each) => each.path === path).toReversed() }))
const pous = contents.pous.filter(({ status }) => status === 'ok')
const isCalled = (name: string): boolean => pous.some(({ calls }) => calls.includes(name))

const pou = ref(
  (
    pous.find(({ name, file }) => !isCalled(name) && changed.some(({ path }) => path === file)) ??
    pous.find(({ name }) => !isCalled(name)) ??
    pous[0]
  ).id,
)
/** 0 stands for this library's own earlier files. */
const library = ref(changed.length > 0 ? 0 : (others.value.at(0)?.library.id ?? 0))
const files = reactive(changed.map(({ versions }) => versions[1].id))

const job = useJob((signal) =>
  call('library.diff', { pou: pou.value, old: library.value ? { library: library.value } : { files } }, signal),
)
</script>

<template>
  <JobDialog title="Compare two versions" action="Compare" :job @close="$emit('close')">
    <p class="muted">You get a proof that both give the same outputs, or the shortest inputs on which they differ.</p>
    <label class="field">
      <span>POU</span>
      <select v-model="pou">
        <option v-for="{ id, name } in pous" :key="id" :value="id">{{ name }}</option>
      </select>
    </label>
    <label class="field">
      <span>The old version</span>
      <select v-model="library">
        <option v-if="changed.length > 0" :value="0">Earlier files of this library</option>
        <option v-for="{ library: { id, name } } in others" :key="id" :value="id">The library {{ name }}</option>
      </select>
    </label>
    <label v-for="({ path, versions }, index) in library ? [] : changed" :key="path" class="row">
      <span class="truncate">{{ path }}</span>
      <select v-model="files[index]" class="push">
        <option v-for="{ id, version, current } in versions" :key="id" :value="id">
          version {{ version }}{{ current ? ', current' : '' }}
        </option>
      </select>
    </label>
    <template #result="{ value }"
      ><DiffResult v-for="(comparison, index) in value.tops" :key="index" :comparison
    /></template>
  </JobDialog>
</template>
