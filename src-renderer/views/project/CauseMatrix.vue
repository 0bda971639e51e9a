<script setup lang="ts">
import { computed } from 'vue'
import type { Matrix } from '../../../src-main/project/project.ts'
import { baseName } from '../../format.ts'
import { useProject } from '../../stores/project.ts'
import StatusMark from './StatusMark.vue'

const { matrix } = defineProps<{ matrix: Matrix; current?: string }>()

const store = useProject()
const rows = computed(() => {
  const cells = new Map(matrix.cells.map((cell) => [`${cell.cause} ${cell.effect}`, cell]))
  return matrix.causes.map((cause, row) => ({
    ...cause,
    cells: matrix.effects.map((_, column) => cells.get(`${row} ${column}`)),
  }))
})
const title = computed(() => baseName(matrix.file) + (matrix.sheet ? `, ${matrix.sheet}` : ''))
</script>

<template>
  <table class="table" :aria-label="title">
    <thead>
      <tr>
        <th>{{ title }}</th>
        <th v-for="({ name, condition }, index) in matrix.effects" :key="index">
          {{ name }}<code v-if="name !== condition">{{ condition }}</code>
        </th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="({ name, condition, cells }, row) in rows" :key="row">
        <th scope="row">
          {{ name }}<code v-if="name !== condition" class="muted">{{ condition }}</code>
        </th>
        <td v-for="(cell, column) in cells" :key="column" :class="{ current: cell && cell.id === current }">
          <button
            v-if="cell"
            type="button"
            class="row"
            :title="cell.id"
            :aria-pressed="cell.id === current"
            @click="store.chosen = cell.id"
          >
            <StatusMark :id="cell.id" /><span v-if="/\d\s*[a-z]/i.test(cell.mark)" class="muted small">{{
              cell.mark
            }}</span>
          </button>
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
th {
  font-weight: 500;
}

code {
  display: block;
  font-size: 11px;
}

.current {
  background: var(--selected);
}
</style>
