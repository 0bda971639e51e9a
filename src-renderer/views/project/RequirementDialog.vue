<script setup lang="ts">
// Builds a requirement from a sentence with blanks, or takes its formula, and reads it back before it is saved.
import { computed, reactive, ref, useId, watch } from 'vue'
import type { OpenProject } from '../../../src-main/project/edit.ts'
import DiagnosticList from '../../components/DiagnosticList.vue'
import ErrorDetails from '../../components/ErrorDetails.vue'
import ModalDialog from '../../components/ModalDialog.vue'
import FormulaInput from '../../editor/FormulaInput.vue'
import { useQuery } from '../../host/query.ts'
import { useProject, type Edits } from '../../stores/project.ts'
import ConditionField from './ConditionField.vue'
import { acceptancesOf, listOf, nextId, type Entry } from './entries.ts'

const { entry } = defineProps<{ entry?: Entry }>()
const emit = defineEmits<{ close: [] }>()

const store = useProject()
/** An entry's path is only good for the revision in which it was found. A new requirement fits any. */
const atFirst = store.opened!
const opened = computed((): OpenProject => (entry || !store.opened?.project ? atFirst : store.opened))
const sections = computed(() => opened.value.project!.sections)
const list = useId()

const before = entry?.requirement
const section = ref(entry?.section ?? 0)
const patternId = ref(entry ? '' : 'interlock')
const values = reactive<Record<string, string>>({})
const form = reactive({
  id: before ? (before.id === before.formula ? '' : before.id) : nextId(atFirst),
  sentence: before?.sentence ?? '',
  formula: before?.formula ?? '',
  each: before?.each ?? '',
})
const formAtFirst = { ...form }

const about = computed(() => ({ path: store.path, top: sections.value[section.value].top }))
const patterns = useQuery('project.patterns', () => ({}))
const names = useQuery('project.names', () => ({ ...about.value, each: form.each || undefined }), { keep: true })
const types = computed(
  () => new Map(names.value?.names.toReversed().map(({ name, type }) => [name.toLowerCase(), type])),
)
const pattern = computed(() => patterns.value?.find(({ id }) => id === patternId.value))
const isFilled = computed(() => pattern.value?.blanks.every(({ name }) => values[name]?.trim()))
const built = useQuery('project.build', () => (isFilled.value ? { pattern: patternId.value, values } : undefined), {
  keep: true,
  delayMs: 100,
})

const formula = computed(() => (patternId.value ? (built.value?.formula ?? '') : form.formula.trim()))
const fields = computed(() => ({
  id: form.id.trim() || undefined,
  sentence: form.sentence.trim() || (patternId.value && built.value?.sentence) || undefined,
  each: form.each || undefined,
  formula: formula.value,
}))

// It is compiled as the only requirement of the project as it is.
const alone = computed((): Edits => {
  const home = listOf(opened.value, section.value).slice(0, -1)
  const { formula, each } = fields.value
  return [
    ...['requirements', 'properties', 'matrix', 'security'].map((key) => ({ path: [...home, key] })),
    { path: [...home, 'requirements'], value: [{ formula, ...(each && { each }) }] },
  ]
})
const trial = useQuery(
  'project.edit',
  () => (formula.value ? { text: opened.value.text, edits: alone.value } : undefined),
  { keep: true, delayMs: 150 },
)
const outline = useQuery('project.outline', () => trial.value && { ...about.value, text: trial.value.text }, {
  keep: true,
})
const compiled = computed(() => (formula.value ? (outline.value?.requirements ?? []) : []))
const diagnostics = computed(() => compiled.value.at(0)?.diagnostics ?? [])
const failure = computed(() => (patternId.value && built.error) || trial.error || outline.error || names.error)

const isTaken = computed(
  () =>
    form.id !== formAtFirst.id &&
    sections.value.some(({ requirements }) => requirements.some(({ id }) => id === form.id.trim())),
)
const isPending = computed(() => built.pending || trial.pending || outline.pending)
const isValid = computed(
  () =>
    compiled.value.length > 0 &&
    !failure.value &&
    !isTaken.value &&
    !diagnostics.value.some(({ severity }) => severity === 'error'),
)

function choosePattern({ target }: Event): void {
  form.formula = formula.value || form.formula
  patternId.value = (target as HTMLSelectElement).value
}

function editsOf(): Edits {
  if (!entry)
    return [{ path: [...listOf(opened.value, section.value), '-'], value: JSON.parse(JSON.stringify(fields.value)) }]
  const changed = Object.entries(fields.value).filter(
    ([key, value = '']) => value !== formAtFirst[key as keyof typeof form],
  )
  // An acceptance was given for the old formula and id.
  const isOther = changed.some(([key]) => key !== 'sentence')
  return [
    ...changed.map(([key, value]) => ({ path: [...entry.path, key], value })),
    ...(isOther ? acceptancesOf(opened.value, entry.requirement.id).map((path) => ({ path })) : []),
  ]
}

/** Saving waits until the requirement has been read back against the file as it is now. */
const saving = ref<'asked' | 'waiting' | 'writing'>()

async function save(): Promise<void> {
  if (saving.value) return
  saving.value = 'asked'
  await store.refresh()
  saving.value = 'waiting'
}

async function write(): Promise<void> {
  saving.value = 'writing'
  const chosen = fields.value.id ?? formula.value
  const isSaved = isValid.value && (await store.write({ revision: opened.value.revision, edits: editsOf() }))
  saving.value = undefined
  if (!isSaved) return
  store.chosen = chosen
  emit('close')
}

watch(
  () => saving.value === 'waiting' && !isPending.value,
  (isDue) => isDue && write(),
  { flush: 'post' },
)
</script>

<template>
  <ModalDialog
    :title="entry ? 'Edit a requirement' : 'New requirement'"
    :width="720"
    @close="emit('close')"
    @submit="save"
  >
    <div class="row">
      <label class="field pattern">
        <span>Pattern</span>
        <select :value="patternId" @change="choosePattern">
          <option v-for="{ id, sentence } in patterns.value" :key="id" :value="id">
            {{ sentence.replace(/\{(\w+)\}/g, '‹$1›') }}
          </option>
          <option value="">A formula of my own</option>
        </select>
      </label>
      <label v-if="!entry && sections.length > 1" class="field">
        <span>Top</span>
        <select v-model="section">
          <option v-for="({ top }, index) in sections" :key="index" :value="index">{{ top }}</option>
        </select>
      </label>
      <label v-if="form.each || names.value?.blocks.length" class="field">
        <span>Applies to</span>
        <select v-model="form.each">
          <option value="">{{ about.top ?? 'the top' }}</option>
          <option
            v-for="block in new Set([...(names.value?.blocks ?? []), formAtFirst.each].filter(Boolean))"
            :key="block"
            :value="block"
          >
            every {{ block }}
          </option>
        </select>
      </label>
    </div>
    <datalist :id="list">
      <option v-for="({ name, type, role }, index) in names.value?.names" :key="index" :value="name">
        {{ type }}, {{ role }}
      </option>
    </datalist>
    <div v-if="pattern" class="blanks">
      <template v-for="{ name, kind } in pattern.blanks" :key="name">
        <span class="muted blank">‹{{ name }}›</span>
        <ConditionField v-if="kind === 'condition'" v-model="values[name]" :label="name" :types :list />
        <input
          v-else
          v-model="values[name]"
          class="code"
          :list="kind === 'value' ? list : undefined"
          :aria-label="name"
          :placeholder="kind === 'delay' ? 'such as 2s, 500ms or 3 cycles' : 'a variable or a number'"
          spellcheck="false"
        />
      </template>
    </div>
    <FormulaInput
      v-else-if="!patternId"
      v-model="form.formula"
      :variables="names.value?.names ?? []"
      :diagnostics="diagnostics.filter(({ sourceLine }) => sourceLine === form.formula)"
      @submit="save"
    />
    <section class="reading listing stack" aria-label="Read back" aria-live="polite" :aria-busy="isPending">
      <ErrorDetails v-if="failure" :error="failure" />
      <DiagnosticList v-else-if="diagnostics.length > 0" :diagnostics />
      <template v-else-if="compiled.length > 0">
        <p class="words">{{ compiled[0].reading }}</p>
        <code class="muted">{{ formula }}</code>
        <p v-if="form.each" class="muted">
          It is checked for {{ compiled.map(({ each }) => each?.instance).join(', ') }}.
        </p>
      </template>
      <p v-else class="muted">{{ formula ? 'Compiling…' : 'It is read back here in plain words.' }}</p>
    </section>
    <div class="row">
      <label class="field id"><span>Id</span><input v-model="form.id" /></label>
      <label class="field"
        ><span>In your own words</span><input v-model="form.sentence" :placeholder="fields.sentence ?? 'optional'"
      /></label>
    </div>
    <p v-if="isTaken" class="bad">Another requirement has this id.</p>
    <template #actions>
      <button type="button" class="button" @click="emit('close')">Cancel</button>
      <button class="button primary" :disabled="!isValid">{{ entry ? 'Save' : 'Add' }}</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.pattern {
  flex: 2.5;
}

.id {
  flex: 0 0 110px;
}

.blanks {
  display: grid;
  grid-template-columns: 64px minmax(0, 1fr);
  gap: 10px 8px;
}

.blank {
  line-height: var(--control);
}

.reading {
  flex: none;
  gap: 2px;
  min-height: 60px;
  white-space: normal;
}

.words {
  font-weight: 600;
}
</style>
