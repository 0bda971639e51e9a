<script setup lang="ts">
// A condition as one or more clauses, each a name of the program and what is so of it.
import { Plus, X } from 'lucide-vue-next'
import { reactive, ref, watchEffect } from 'vue'
import IconButton from '../../components/IconButton.vue'

const { types } = defineProps<{
  label: string
  /** By the name in lower case. */
  types: Map<string, string>
  /** The id of the list of names. */
  list: string
}>()
const condition = defineModel<string>()

const SWITCHES = { '': 'is on', NOT: 'is off' }
const RELATIONS = {
  '=': 'is',
  '<>': 'is not',
  '<': 'is below',
  '<=': 'is at most',
  '>': 'is above',
  '>=': 'is at least',
}

const blank = (): Record<'name' | 'negation' | 'relation' | 'value', string> => ({
  name: '',
  negation: '',
  relation: '=',
  value: '',
})
const clauses = reactive([blank()])
const joint = ref('AND')

const typeOf = (name: string): string | undefined => types.get(name.trim().toLowerCase())
const isCompared = (name: string): boolean => (typeOf(name) ?? 'BOOL') !== 'BOOL'

watchEffect(() => {
  const texts = clauses.map(({ name, negation, relation, value }) => {
    const own = name.trim()
    if (isCompared(own)) return value.trim() && `${own} ${relation} ${value.trim()}`
    const needsBrackets = !typeOf(own) && /[\s<>=]/.test(own) && (negation !== '' || clauses.length > 1)
    return own && `${negation} ${needsBrackets ? `(${own})` : own}`.trim()
  })
  condition.value = texts.includes('') ? '' : texts.join(` ${joint.value} `)
})
</script>

<template>
  <div class="stack" role="group" :aria-label="label">
    <div v-for="(clause, index) in clauses" :key="index" class="row">
      <select v-if="index > 0" v-model="joint" aria-label="And or or">
        <option value="AND">and</option>
        <option value="OR">or</option>
      </select>
      <input
        v-model="clause.name"
        class="code name"
        :list
        aria-label="Variable"
        placeholder="a variable, or any expression"
        spellcheck="false"
      />
      <template v-if="isCompared(clause.name)">
        <select v-model="clause.relation" aria-label="Relation">
          <option v-for="(words, relation) in RELATIONS" :key="relation" :value="relation">{{ words }}</option>
        </select>
        <input
          v-model="clause.value"
          class="code value"
          :list
          aria-label="Value"
          :placeholder="typeOf(clause.name)"
          spellcheck="false"
        />
      </template>
      <select v-else v-model="clause.negation" aria-label="State">
        <option v-for="(words, negation) in SWITCHES" :key="negation" :value="negation">{{ words }}</option>
      </select>
      <IconButton v-if="index === 0" :icon="Plus" label="Add a clause" @click="clauses.push(blank())" />
      <IconButton v-else :icon="X" label="Remove this clause" @click="clauses.splice(index, 1)" />
    </div>
  </div>
</template>

<style scoped>
.name {
  flex: 1;
}

.value {
  width: 130px;
}
</style>
