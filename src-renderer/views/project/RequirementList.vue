<script setup lang="ts">
import type { ProjectOutline } from '../../../src-main/project/outline.ts'
import { useProject } from '../../stores/project.ts'
import StatusMark from './StatusMark.vue'

defineProps<{ outline: ProjectOutline; current?: string }>()

const store = useProject()
let revealed: string | undefined

function reveal(id: string, button: Element | null): void {
  if (!button || id === revealed) return
  revealed = id
  requestAnimationFrame(() => button.scrollIntoView({ block: 'nearest' }))
}
</script>

<template>
  <ul class="scroll" aria-label="Requirements">
    <li v-for="{ id, sentence, formula, top, diagnostics } in outline.requirements" :key="id">
      <button
        :ref="(button) => id === current && reveal(id, button as Element | null)"
        type="button"
        :aria-pressed="id === current"
        @click="store.chosen = id"
      >
        <span class="row">
          <span class="truncate muted small"
            >{{ outline.tops.length > 1 ? `${top}: ` : '' }}{{ id === formula ? '' : id }}</span
          >
          <span v-if="diagnostics.some(({ severity }) => severity === 'error')" class="tag bad push"
            >does not compile</span
          >
          <StatusMark v-else :id class="push" />
        </span>
        <span>{{ sentence }}</span>
      </button>
    </li>
  </ul>
</template>

<style scoped>
button {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  width: 100%;
  padding: 5px var(--gutter) 7px;
  border-bottom: 1px solid var(--line);
  overflow-wrap: anywhere;
}

button:hover {
  background: var(--hover);
}

button[aria-pressed='true'] {
  background: var(--selected);
}
</style>
