<script setup lang="ts">
import { watch } from 'vue'
import DiffResult from '../../components/DiffResult.vue'
import JobProgress from '../../components/JobProgress.vue'
import { useJob } from '../../components/use-job.ts'
import { call } from '../../host/connection.ts'
import { useProject } from '../../stores/project.ts'
import FolderBrowser from './FolderBrowser.vue'

const store = useProject()
let earlier = ''
const comparing = useJob((signal) =>
  call('project.diff', { old: { files: [earlier] }, new: { files: [store.path] } }, signal),
)

// What was proved is about the files as they were.
watch(() => store.stamp, comparing.reset)

function compare(path: string): Promise<void> {
  earlier = path
  return comparing.start()
}
</script>

<template>
  <div class="scroll padded stack loose" tabindex="0">
    <template v-if="comparing.value">
      <p class="row">
        <span class="muted truncate">The old version is {{ earlier }}</span>
        <button type="button" class="link" @click="comparing.reset">Compare again</button>
      </p>
      <DiffResult v-for="(comparison, index) in comparing.value.tops" :key="index" :comparison />
    </template>
    <div v-show="!comparing.value" class="chooser stack loose">
      <h2>What did my change do?</h2>
      <p class="muted">
        Go to a folder with an earlier version of the project. You get a proof that both give the same outputs, or the
        shortest inputs on which they differ.
      </p>
      <FolderBrowser v-slot="{ folder }" :start="store.path" label="Folder of the earlier version">
        <div>
          <button type="button" class="button primary" :disabled="comparing.running" @click="compare(folder.path)">
            Compare with this folder
          </button>
        </div>
      </FolderBrowser>
      <JobProgress :job="comparing" label="Comparing" />
    </div>
  </div>
</template>

<style scoped>
.chooser {
  max-width: 640px;
}
</style>
