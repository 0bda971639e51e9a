<script setup lang="ts">
// A browser gives a page no paths, so the folders are those that the host lists.
import { ArrowUp, Folder, FolderOpen } from 'lucide-vue-next'
import { ref, watch } from 'vue'
import type { ResultOf } from '../../../src-main/api/table.ts'
import IconButton from '../../components/IconButton.vue'
import QueryResult from '../../components/QueryResult.vue'
import { desktop } from '../../host/connection.ts'
import { useQuery } from '../../host/query.ts'

const { start } = defineProps<{ start?: string; label: string }>()
defineSlots<{ default(props: { folder: ResultOf<'folder.list'> }): unknown }>()

const path = ref(start)
const typed = ref('')
const listing = useQuery('folder.list', () => ({ path: path.value || undefined }))
watch(
  () => listing.value?.path,
  (now) => (typed.value = now ?? typed.value),
)

async function choose(): Promise<void> {
  path.value = (await desktop!.choosePaths('folder')).at(0) ?? path.value
}
</script>

<template>
  <div class="stack">
    <div class="row">
      <IconButton
        :icon="ArrowUp"
        label="The folder above"
        :disabled="!listing.value?.parent"
        @click="path = listing.value?.parent"
      />
      <input
        v-model="typed"
        class="code path"
        :aria-label="label"
        spellcheck="false"
        @change="path = typed"
        @keydown.enter.prevent="path = typed"
      />
      <IconButton v-if="desktop" :icon="FolderOpen" label="Choose a folder" @click="choose" />
    </div>
    <QueryResult v-slot="{ value }" :query="listing">
      <ul class="folders" aria-label="Folders">
        <li v-for="{ name, path: inner, hasProject } in value.folders" :key="name">
          <button type="button" class="row" @click="path = inner">
            <Folder :size="15" class="muted" /><span class="truncate">{{ name }}</span>
            <span v-if="hasProject" class="tag accent">project</span>
          </button>
        </li>
        <li v-if="value.folders.length === 0" class="muted padded">No folders in here.</li>
      </ul>
      <slot :folder="value" />
    </QueryResult>
  </div>
</template>

<style scoped>
.path {
  flex: 1;
}

.folders {
  height: 220px;
  overflow: auto;
  border: 1px solid var(--line);
  border-radius: var(--radius);
}

.folders button {
  width: 100%;
  height: 28px;
  padding: 0 10px;
}

.folders button:hover {
  background: var(--hover);
}
</style>
