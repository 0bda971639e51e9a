<script setup lang="ts">
import { Table2 } from 'lucide-vue-next'
import { ref } from 'vue'
import EmptyState from '../../components/EmptyState.vue'
import { useQuery } from '../../host/query.ts'
import { useProject } from '../../stores/project.ts'
import { listOf } from './entries.ts'

const store = useProject()
const folder = useQuery('folder.list', () => ({ path: store.path }))
const name = ref('')

function add(): Promise<boolean> {
  const opened = store.opened!
  const edits = [{ path: [...listOf(opened, 0).slice(0, -1), 'matrix'], value: name.value }]
  return store.write({ revision: opened.revision, edits })
}
</script>

<template>
  <EmptyState :icon="Table2" title="No cause-and-effect matrix">
    Save one beside the project file, as XLSX or CSV. It has a column headed Condition with a cause in each row, an
    effect at the head of each column to its right, and an X or a delay such as 2s where they meet.
    <template v-if="folder.value?.tables.length && !store.draft" #actions>
      <select v-model="name" aria-label="File of the matrix">
        <option value="" disabled>Choose a file…</option>
        <option v-for="table in folder.value.tables" :key="table">{{ table }}</option>
      </select>
      <button type="button" class="button primary" :disabled="!name" @click="add">Use it</button>
    </template>
  </EmptyState>
</template>
