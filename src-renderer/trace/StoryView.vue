<script setup lang="ts">
import { computed } from 'vue'
import type { Story } from '../../src-main/program/story.ts'
import { storyText, timingFigure } from '../../src-main/reports/charts/index.ts'
import LineFigure from '../components/LineFigure.vue'
import { withControls } from '../controls.ts'

const { story, isViolation } = defineProps<{ story: Story; isViolation: boolean }>()

const text = computed(() => storyText(story))
const figure = computed(() => timingFigure(story, isViolation))
</script>

<template>
  <section class="stack" aria-label="Story">
    <template v-for="{ title, lines } in text.parts" :key="title">
      <h3>{{ title }}</h3>
      <dl class="facts">
        <template v-for="{ when, what } in lines" :key="when">
          <dt>{{ when }}</dt>
          <dd>{{ withControls(what) }}</dd>
        </template>
      </dl>
    </template>
    <p class="ending" :class="isViolation ? 'bad' : 'good'">{{ withControls(text.ending) }}</p>
    <LineFigure v-if="story.signals.length > 0" :figure />
  </section>
</template>

<style scoped>
.facts {
  grid-template-columns: 130px minmax(0, 1fr);
}

.ending {
  font-weight: 600;
  overflow-wrap: anywhere;
}
</style>
