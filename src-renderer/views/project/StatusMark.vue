<script setup lang="ts">
// A result from before a change of the files is no result.
import { computed } from 'vue'
import { markOf } from '../../../src-main/reports/charts/index.ts'
import { useProject } from '../../stores/project.ts'

const { id } = defineProps<{ id: string }>()

const project = useProject()
const mark = computed(() => markOf(project.isStale ? undefined : project.results.get(id)))
const word = computed(() => (project.isStale && project.results.has(id) ? 'out of date' : mark.value.word))
</script>

<template>
  <span class="tag" :class="mark.tone"
    ><span aria-hidden="true">{{ mark.sign }}</span
    >{{ word }}</span
  >
</template>
