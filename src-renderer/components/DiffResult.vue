<script setup lang="ts">
// What a change did to the outputs of one top.
import { computed } from 'vue'
import type { Change, Comparison } from '../../src-main/project/compare.ts'
import { changeFigure, changeTitle, comparisonLists, comparisonTitle } from '../../src-main/reports/charts/index.ts'
import AssumedNote from './AssumedNote.vue'
import LineFigure from './LineFigure.vue'

const { comparison } = defineProps<{ comparison: Comparison }>()

const TONES = { equivalent: 'good', different: 'bad', unknown: 'warning' }

const figureOf = (change: Change): ReturnType<typeof changeFigure> => changeFigure(change, comparison.notations)
const lists = computed(() => comparisonLists(comparison))
</script>

<template>
  <section class="stack" :aria-label="`Comparison of ${comparison.top}`">
    <h3 :class="TONES[comparison.status]">{{ comparisonTitle(comparison) }}</h3>
    <template v-for="(change, index) in comparison.differences" :key="index">
      <p>{{ changeTitle(change) }} <span class="muted">Inputs that are not shown are FALSE or 0.</span></p>
      <p v-if="change.dependsOn.length > 0" class="notice">
        This run needs the stand-in for {{ change.dependsOn.join(', ') }}.
      </p>
      <LineFigure :figure="figureOf(change)" />
    </template>
    <dl class="facts">
      <template v-for="[label, text] in lists" :key="label">
        <dt>{{ label }}</dt>
        <dd>{{ text }}</dd>
      </template>
    </dl>
    <AssumedNote :assumed="comparison" />
  </section>
</template>
