<script setup lang="ts">
// What a verdict assumes, with the lists a click away, and all else that its reader must know.
import { computed } from 'vue'
import type { Assumed } from '../../src-main/program/assumed.ts'
import { assumedLines, assumedLists, dependsOnLines } from '../../src-main/reports/charts/index.ts'
import { withControls } from '../controls.ts'

const { assumed, warnings = [] } = defineProps<{ assumed: Assumed; warnings?: string[] }>()

const modelLine = computed(() => assumedLines({ model: assumed.model }).at(0))
const assumptionLine = computed(() => assumedLines({ assumptions: assumed.assumptions }).at(0))
const plantLine = computed(() => assumed.model?.plant && assumedLines({ model: assumed.model }).at(-1))
const lists = computed(() => assumedLists(assumed).map(withControls))
const cautions = computed(() => [...new Set([...warnings, ...dependsOnLines(assumed)])].map(withControls))
</script>

<template>
  <div
    v-if="modelLine || assumptionLine || cautions.length > 0"
    class="assumed small"
    role="group"
    aria-label="What is assumed"
    tabindex="0"
  >
    <p v-for="caution in cautions" :key="caution" class="notice">{{ caution }}</p>
    <details v-if="lists.length > 0">
      <summary class="muted">{{ modelLine }}</summary>
      <p v-for="list in lists" :key="list" class="list">{{ list }}</p>
    </details>
    <p v-else-if="modelLine" class="muted">{{ modelLine }}</p>
    <p v-if="plantLine" class="muted">{{ plantLine }}</p>
    <p v-if="assumptionLine" class="muted">{{ assumptionLine }}</p>
  </div>
</template>

<style scoped>
.assumed {
  display: grid;
  flex: none;
  gap: 3px;
  max-height: 150px;
  overflow: auto;
  overflow-wrap: anywhere;
}

.notice {
  padding: 3px 8px;
}

.list {
  padding: 2px 0 0 14px;
}
</style>
