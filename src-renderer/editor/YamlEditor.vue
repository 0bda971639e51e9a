<script setup lang="ts">
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands'
import { StreamLanguage } from '@codemirror/language'
import { setDiagnostics } from '@codemirror/lint'
import { searchKeymap } from '@codemirror/search'
import { EditorView, keymap, lineNumbers } from '@codemirror/view'
import { onBeforeUnmount, onMounted, useTemplateRef, watch } from 'vue'
import type { Diagnostic } from '../../src-main/diagnostics/diagnostic.ts'
import { underlines } from './annotations.ts'
import { appearance, typingOverSelections } from './appearance.ts'

const props = defineProps<{ label: string; text: string; diagnostics: Diagnostic[] }>()
const emit = defineEmits<{ change: [text: string]; save: [] }>()

const yaml = StreamLanguage.define({
  token(stream) {
    const before = stream.string.slice(0, stream.pos)
    if (/(^|\s)$/.test(before) && stream.match(/^#.*/)) return 'comment'
    if (/^[\s-]*$/.test(before) && stream.match(/^\w[\w-]*(?=:(\s|$))/)) return 'keyword'
    stream.next()
    return null
  },
})

function save(): boolean {
  emit('save')
  return true
}

const host = useTemplateRef('host')
const view = new EditorView({
  doc: props.text,
  extensions: [
    appearance(props.label),
    yaml,
    lineNumbers(),
    history(),
    keymap.of([{ key: 'Mod-s', run: save }, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
    typingOverSelections,
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && emit('change', state.doc.toString())),
  ],
})

function show(): void {
  const { doc } = view.state
  if (props.text !== doc.toString()) view.dispatch({ changes: { from: 0, to: doc.length, insert: props.text } })
  view.dispatch(setDiagnostics(view.state, underlines(view.state.doc, props.diagnostics)))
}

onMounted(() => {
  host.value?.append(view.dom)
  show()
})
watch([() => props.text, () => props.diagnostics], show)
onBeforeUnmount(() => view.destroy())
</script>

<template>
  <div ref="host" class="fill" />
</template>

<style scoped>
:deep(.cm-editor) {
  flex: 1;
  min-height: 0;
}
</style>
