<script setup lang="ts">
import { computed } from 'vue'
import type { Diagram, DiagramElement } from '../../src-main/language/iec/diagram/drawing/drawing.ts'
import type { Span } from '../../src-main/diagnostics/diagnostic.ts'
import type { BodyFlow } from '../../src-main/program/power-flow.ts'
import { shapeOf } from '../../src-main/reports/charts/index.ts'
import type { ValueLookup } from '../trace/source-values.ts'
import { poweredIn } from './power.ts'

const {
  diagram,
  marked = [],
  reveal,
  lookUp,
  flow,
} = defineProps<{
  diagram: Diagram
  scale: number
  /** Faults or suspects. */
  marked?: Span[]
  reveal?: Span
  lookUp?: ValueLookup
  /** What it did in the cycle that is shown. */
  flow?: BodyFlow
}>()

/** Labels stand to the right of the last element. */
const LABEL_ROOM = 80

const MARGIN = 28

/** Without the empty space that an editor leaves at the top and the left. */
const frame = computed(() => {
  const points = [...diagram.elements, ...diagram.wires.flatMap((wire) => wire.points)]
  const left = points.reduce((least, { x }) => Math.min(least, x), diagram.width) - MARGIN
  const top = points.reduce((least, { y }) => Math.min(least, y), diagram.height) - MARGIN
  return { left, top, width: diagram.width + LABEL_ROOM - left, height: diagram.height - top }
})
const elements = computed(() => diagram.elements.map((element) => ({ ...element, shape: shapeOf(element) })))
const markedIds = computed(
  () => new Set(marked.flatMap(({ element }) => (element?.pou === diagram.pou ? [element.localId] : []))),
)
const revealedId = computed(() => (reveal?.element?.pou === diagram.pou ? reveal.element.localId : undefined))

const powered = computed(() => poweredIn(diagram, flow))

/** Live wires lie on top of the others. */
const wires = computed(() =>
  diagram.wires
    .map(({ from, points }) => ({ points, live: powered.value.has(from) }))
    .sort((a, b) => Number(a.live) - Number(b.live)),
)

/** Where power is shown, an element is lit by that, and not by the value that its variable has in the end. */
const isOn = (element: DiagramElement): boolean =>
  diagram.showsPower ? powered.value.has(element.localId) : valueAt(element) === 'TRUE'

function valueAt({ kind, label }: DiagramElement): string | undefined {
  if (kind === 'block' || kind === 'comment' || kind === 'jumpStep' || kind === 'junction') return undefined
  return lookUp?.(kind === 'step' ? `${label}.X` : label)?.text
}
</script>

<template>
  <svg
    role="img"
    :aria-label="`${diagram.language} diagram of ${diagram.pou}`"
    :width="frame.width * scale"
    :height="frame.height * scale"
    :viewBox="`${frame.left} ${frame.top} ${frame.width} ${frame.height}`"
  >
    <polyline
      v-for="({ points, live }, index) in wires"
      :class="{ live }"
      :key="index"
      :points="points.map(({ x, y }) => `${x},${y}`).join(' ')"
    />
    <g
      v-for="(element, index) in elements"
      :key="index"
      :class="[
        element.kind,
        {
          marked: markedIds.has(element.localId),
          revealed: element.localId === revealedId,
          on: isOn(element),
        },
      ]"
      :transform="`translate(${element.x} ${element.y})`"
    >
      <title>{{ [element.label, element.note ?? element.code].filter(Boolean).join(': ') }}</title>
      <rect
        v-if="markedIds.has(element.localId)"
        class="halo"
        x="-6"
        y="-6"
        :width="element.width + 12"
        :height="element.height + 12"
        rx="4"
      />
      <path v-if="element.shape.box" class="box" :d="element.shape.box" />
      <path v-if="element.shape.lines" class="lines" :d="element.shape.lines" />
      <path v-if="element.shape.solid" class="solid" :d="element.shape.solid" />
      <text v-for="({ x, y, text, anchor }, line) in element.shape.texts" :key="line" :x :y :text-anchor="anchor">
        {{ text }}
      </text>
      <text v-for="(operand, line) in element.operands" :key="`operand ${line}`" x="6" :y="29 + 15 * line">
        {{ operand }}
        <tspan class="value">{{ lookUp?.(operand)?.text }}</tspan>
      </text>
      <text
        v-if="element.kind !== 'step'"
        class="value"
        :x="element.width / 2"
        :y="element.height + 12"
        text-anchor="middle"
      >
        {{ valueAt(element) }}
      </text>
    </g>
  </svg>
</template>

<style scoped>
polyline,
.lines {
  fill: none;
  stroke: var(--text-muted);
}

.lines {
  stroke: var(--text);
  stroke-width: 1.25;
}

.box {
  fill: var(--surface);
  stroke: var(--text-muted);
}

.block .box,
.step .box {
  fill: var(--surface-sunken);
  stroke: var(--text);
}

.comment .box {
  stroke: var(--line-strong);
  stroke-dasharray: 3 3;
}

.solid,
text {
  fill: var(--text);
}

text {
  font: 11px var(--font-code);
  font-variant-ligatures: none;
}

.comment text {
  fill: var(--text-muted);
}

.value {
  fill: var(--accent);
  font-size: 10px;
}

.on .box {
  fill: var(--selected);
}

.on :is(.box, .lines) {
  stroke: var(--accent);
  stroke-width: 2;
}

.live {
  stroke: var(--accent);
  stroke-width: 2.5;
}

.halo {
  fill: var(--bad-wash);
  stroke: var(--bad);
}

.revealed .halo {
  stroke-width: 2.5;
}
</style>
