<script setup lang="ts">
import {
  acceptCompletion,
  autocompletion,
  snippet,
  snippetCompletion,
  startCompletion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete'
import { history, historyKeymap, standardKeymap } from '@codemirror/commands'
import { setDiagnostics } from '@codemirror/lint'
import { EditorState, Prec } from '@codemirror/state'
import { EditorView, keymap, placeholder, tooltips } from '@codemirror/view'
import { onBeforeUnmount, onMounted, useTemplateRef, watch } from 'vue'
import type { Diagnostic } from '../../src-main/diagnostics/diagnostic.ts'
import { underlines } from './annotations.ts'
import { appearance, typingOverSelections } from './appearance.ts'
import { propertyLanguage } from './languages.ts'
import { OPERATOR_WORDS, PATTERNS } from './patterns.ts'

const props = defineProps<{ variables: { name: string; type: string; role?: string }[]; diagnostics: Diagnostic[] }>()
const formula = defineModel<string>({ required: true })
const emit = defineEmits<{ submit: [] }>()

const host = useTemplateRef('host')

function complete(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/[A-Za-z_][\w.#]*/)
  if (!word && !context.explicit) return null
  const from = word?.from ?? context.pos
  if (context.state.sliceDoc(0, from).trim() === '') {
    const label = (template: string): string => template.replace(/[${}]/g, '')
    return {
      from,
      options: PATTERNS.map(({ title, template }) =>
        snippetCompletion(template, { label: label(template), detail: title }),
      ),
    }
  }
  const variables = props.variables.map(({ name, type, role }) => ({
    label: name,
    detail: `${type} ${role ?? ''}`,
    boost: role ? 1 : 0,
  }))
  return { from, options: [...variables, ...OPERATOR_WORDS.map((label) => ({ label }))], validFor: /^[\w.#]*$/ }
}

function submit(): boolean {
  emit('submit')
  return true
}

const view = new EditorView({
  state: EditorState.create({
    doc: formula.value,
    extensions: [
      appearance('Formula'),
      propertyLanguage,
      history(),
      placeholder('always NOT Stop -> NOT Motor'),
      autocompletion({ override: [complete], icons: false }),
      tooltips({ position: 'fixed' }),
      Prec.highest(keymap.of([{ key: 'Tab', run: acceptCompletion }])),
      keymap.of([{ key: 'Enter', run: submit }, ...standardKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      typingOverSelections,
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && (formula.value = state.doc.toString())),
    ],
  }),
})

/** Replaces the formula, and selects the first blank. Tab goes on to the next. */
function usePattern(template: string): void {
  snippet(template)(view, null, 0, view.state.doc.length)
  view.focus()
}

onMounted(() => {
  host.value?.append(view.dom)
  // After the dialog around it has opened.
  requestAnimationFrame(() => view.focus())
})
watch(
  () => props.diagnostics,
  (diagnostics) => view.dispatch(setDiagnostics(view.state, underlines(view.state.doc, diagnostics))),
)
// A name that was begun before the variables arrived is completed now.
watch(
  () => props.variables,
  () => {
    const { selection, doc } = view.state
    const { head } = selection.main
    if (view.hasFocus && /\w/.test(doc.sliceString(Math.max(0, head - 1), head))) startCompletion(view)
  },
)
onBeforeUnmount(() => view.destroy())
defineExpose({ usePattern })
</script>

<template>
  <div ref="host" class="formula" />
</template>

<style scoped>
.formula {
  border: 1px solid var(--line-strong);
  border-radius: var(--radius);
  background: var(--surface-raised);
}

.formula:focus-within {
  outline: 2px solid var(--accent);
  outline-offset: -1px;
}

:deep(.cm-content) {
  min-height: 52px;
  padding: 6px 2px;
}
</style>
