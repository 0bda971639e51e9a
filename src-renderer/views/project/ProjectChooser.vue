<script setup lang="ts">
import { ref } from 'vue'
import JobProgress from '../../components/JobProgress.vue'
import { useJob } from '../../components/use-job.ts'
import { baseName } from '../../format.ts'
import { asCallError, call } from '../../host/connection.ts'
import { useFeedback } from '../../stores/feedback.ts'
import { useProject } from '../../stores/project.ts'
import FolderBrowser from './FolderBrowser.vue'

const project = useProject()
const feedback = useFeedback()
const top = ref('')
let folder = ''

function askForTop(error: unknown): never {
  for (const each of asCallError(error).diagnostics)
    if (each.help?.includes('--top')) each.help = 'Type one into the field above.'
  throw error
}

const creating = useJob(async (signal) => {
  const { file, notes } = await call(
    'project.init',
    { files: [folder], out: folder, top: top.value.trim() || undefined },
    signal,
  ).catch(askForTop)
  await project.open(file)
  feedback.tell([`Wrote ${file}`, ...notes.map(({ message }) => message)].join('. '))
})

function create(path: string): Promise<void> {
  folder = path
  return creating.start()
}
</script>

<template>
  <div class="scroll">
    <div class="chooser stack loose">
      <h2>Go to the folder of your PLC project</h2>
      <p class="muted">
        Its requirements are kept in <code>scanbench.yml</code>, beside the sources. The command line uses the same
        file.
      </p>
      <FolderBrowser v-slot="{ folder: { path, projects } }" label="Folder of the project">
        <div v-if="projects.length > 0" class="row wrap">
          <button v-for="file in projects" :key="file" type="button" class="button primary" @click="project.open(file)">
            Open {{ baseName(file) }}
          </button>
        </div>
        <form v-else class="row" @submit.prevent="create(path)">
          <button class="button primary" :disabled="creating.running">Create scanbench.yml here</button>
          <input
            v-model="top"
            class="top"
            aria-label="Top POU"
            placeholder="The POU to check (default: the one that nothing calls)"
          />
        </form>
      </FolderBrowser>
      <JobProgress :job="creating" label="Reading the project" />
      <section v-if="project.recent.length > 0" class="stack" aria-label="Recent projects">
        <h3>Recent</h3>
        <button
          v-for="file in project.recent"
          :key="file"
          type="button"
          class="link truncate"
          @click="project.open(file)"
        >
          {{ file }}
        </button>
      </section>
    </div>
  </div>
</template>

<style scoped>
.chooser {
  max-width: 680px;
  margin: 0 auto;
  padding: 40px 24px;
}

h2 {
  font-size: 16px;
}

.top {
  flex: 1;
}
</style>
