<script setup lang="ts">
import type { Limits } from '../../../src-main/store/records.ts'

const limits = defineModel<Limits>({ required: true })

const FIELDS = [
  { key: 'timeoutSeconds', label: 'Time limit (s)', step: 'any' },
  { key: 'cpuSeconds', label: 'CPU limit (s)', step: 'any' },
  { key: 'memoryMb', label: 'Memory (MB)', step: '1' },
  { key: 'cores', label: 'Cores', step: '1' },
] as const

function set(key: keyof Limits, { target }: Event): void {
  const { value } = target as HTMLInputElement
  limits.value = { ...limits.value, [key]: value === '' ? undefined : Number(value) }
}
</script>

<template>
  <div class="row">
    <label v-for="{ key, label, step } in FIELDS" :key class="field">
      <span>{{ label }}</span>
      <input
        type="number"
        :value="limits[key]"
        min="0"
        :step
        :required="key === 'timeoutSeconds'"
        :placeholder="key === 'cores' ? '1' : 'none'"
        @change="set(key, $event)"
      />
    </label>
  </div>
</template>
