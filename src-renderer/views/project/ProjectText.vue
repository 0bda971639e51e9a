<script setup lang="ts">
// The project file itself. Nothing that was typed here, or written by another program, is lost unasked.
import { computed } from 'vue'
import DiagnosticList from '../../components/DiagnosticList.vue'
import YamlEditor from '../../editor/YamlEditor.vue'
import { useProject } from '../../stores/project.ts'

const store = useProject()
const opened = computed(() => store.opened!)
const faults = computed(() => (store.draft ? [] : opened.value.diagnostics))
</script>

<template>
  <div v-if="store.isInConflict" class="bar" role="alert">
    <span class="warning">The file was changed on disk while you were editing it.</span>
    <button type="button" class="button push" @click="store.draft = undefined">Take the file on disk</button>
    <button
      type="button"
      class="button danger"
      @click="store.write({ text: store.draft!.text, revision: opened.revision })"
    >
      Replace it with mine
    </button>
    <details class="theirs">
      <summary class="muted">The file on disk</summary>
      <pre class="listing">{{ opened.text }}</pre>
    </details>
  </div>
  <div v-else class="bar">
    <span class="muted">{{ store.draft ? 'Not saved.' : 'As on disk.' }}</span>
    <button type="button" class="button push" :disabled="!store.draft" @click="store.draft = undefined">Discard</button>
    <button type="button" class="button" :disabled="!store.draft" @click="store.saveDraft">Save the file</button>
  </div>
  <YamlEditor
    label="Text of the project file"
    :text="store.draft?.text ?? opened.text"
    :diagnostics="faults.filter(({ span }) => span?.file === opened.file)"
    @change="store.type"
    @save="store.isInConflict || store.saveDraft()"
  />
  <DiagnosticList v-if="faults.length > 0" class="faults padded" :diagnostics="faults" />
</template>

<style scoped>
.theirs {
  flex-basis: 100%;
  max-height: 40vh;
  overflow: auto;
}

.faults {
  border-top: 1px solid var(--line);
}
</style>
