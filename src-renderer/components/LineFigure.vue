<script setup lang="ts">
import type { Figure } from '../../src-main/reports/dossier/figure.ts'

defineProps<{ figure: Figure }>()
</script>

<template>
  <div class="frame" tabindex="0" role="group" :aria-label="figure.title">
    <svg :width="figure.width" :height="figure.height" aria-hidden="true">
      <path
        v-for="({ d, at, tone, fill }, index) in figure.strokes"
        :key="index"
        :d
        :class="[tone, fill ?? 'line']"
        :transform="at && `translate(${at.join(' ')})`"
      />
      <text
        v-for="({ x, y, text, anchor, tone }, index) in figure.labels"
        :key="index"
        :x
        :y
        :text-anchor="anchor"
        :class="tone"
      >
        {{ text }}
      </text>
    </svg>
  </div>
</template>

<style scoped>
.frame {
  flex: none;
  overflow-x: auto;
}

svg {
  display: block;
  fill: currentColor;
  font: 11px var(--font-code);
}

.accent {
  color: var(--accent);
}

.faint {
  color: var(--line);
}

.wash {
  opacity: 0.13;
}

.line {
  fill: none;
  stroke: currentColor;
  stroke-width: 1.3;
}
</style>
