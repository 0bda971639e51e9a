<script setup lang="ts">
import { ClipboardCheck, FlaskConical } from 'lucide-vue-next'
import { useRouter } from 'vue-router'
import ViewFrame from '../components/ViewFrame.vue'
import { call } from '../host/connection.ts'
import { placeOf } from '../shell/address.ts'
import { useFeedback } from '../stores/feedback.ts'
import { useProject } from '../stores/project.ts'

const router = useRouter()
const project = useProject()
const feedback = useFeedback()

async function openExample(): Promise<void> {
  const example = await feedback.attempt('Copying the example', () => call('folder.example', {}))
  if (example && (await project.open(example.file))) await router.push(placeOf('/project'))
}
</script>

<template>
  <ViewFrame title="Start">
    <div class="scroll ways">
      <section class="way stack" aria-labelledby="check">
        <ClipboardCheck :size="28" :stroke-width="1.5" />
        <h2 id="check">Check my project</h2>
        <p class="muted">For automation engineers, with a Beckhoff, Siemens, Rockwell, CODESYS or B&amp;R project.</p>
        <ol>
          <li>Say what the program must do, in sentences or a cause-and-effect matrix.</li>
          <li>Get a proof of each requirement, or the few inputs that break it.</li>
          <li>Save a dossier that a reviewer can sign.</li>
        </ol>
        <div class="row wrap">
          <RouterLink :to="placeOf('/project')" class="button primary">Open my project</RouterLink>
          <button type="button" class="button" @click="openExample">Try the example</button>
        </div>
      </section>
      <section class="way stack" aria-labelledby="compare">
        <FlaskConical :size="28" :stroke-width="1.5" />
        <h2 id="compare">Compare verifiers</h2>
        <p class="muted">For researchers and the makers of tools, with the bundled suite or programs of their own.</p>
        <ol>
          <li>Import programs, and certify the ground truth of their properties.</li>
          <li>Run any set of verifiers on them, under the same limits.</li>
          <li>Export the scores, tables and charts for a paper.</li>
        </ol>
        <div class="row wrap">
          <RouterLink :to="placeOf('/library')" class="button primary">Browse the programs</RouterLink>
          <RouterLink to="/experiments/new" class="button">New experiment</RouterLink>
        </div>
      </section>
    </div>
  </ViewFrame>
</template>

<style scoped>
.ways {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(280px, 400px));
  place-content: safe center;
  gap: 24px;
  padding: 24px;
}

.way {
  gap: 10px;
  padding: 24px;
  border: 1px solid var(--line-strong);
  border-radius: 10px;
}

.way > svg {
  color: var(--accent);
}

h2 {
  font-size: 18px;
}

ol {
  display: grid;
  gap: 6px;
  margin-bottom: 10px;
  padding-left: 20px;
  list-style: decimal;
}

.row {
  margin-top: auto;
}
</style>
